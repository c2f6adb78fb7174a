/* Failure, pools, tables and junk. */
#include "base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Attempt {
    jmp_buf escape;
    Failure *failure;
    struct Attempt *outer;
} Attempt;

static Attempt *innermost_attempt;

bool attempt(void (*work)(void *), void *context, Failure *failure)
{
    Attempt current;
    current.failure = failure;
    current.outer = innermost_attempt;
    innermost_attempt = &current;
    if (setjmp(current.escape)) {
        innermost_attempt = current.outer;
        return false;
    }
    work(context);
    innermost_attempt = current.outer;
    return true;
}

_Noreturn void fail(Outcome outcome, uint32_t line, const char *format, ...)
{
    Failure *failure = innermost_attempt->failure;
    failure->outcome = outcome;
    failure->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    longjmp(innermost_attempt->escape, 1);
}

typedef struct PoolBlock {
    struct PoolBlock *previous;
    max_align_t bytes[];
} PoolBlock;

void *allocate(size_t size)
{
    void *bytes = calloc(size ? size : 1, 1);
    if (!bytes) {
        fputs("ptxrun: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return bytes;
}

void *pool_allocate(Pool *pool, size_t size)
{
    PoolBlock *block = allocate(sizeof *block + size);
    block->previous = pool->last;
    pool->last = block;
    return block->bytes;
}

void *pool_grow(Pool *pool, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 8;
    void *larger = pool_allocate(pool, *capacity * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

void pool_free(Pool *pool)
{
    while (pool->last) {
        PoolBlock *block = pool->last;
        pool->last = block->previous;
        free(block);
    }
}

Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

bool text_equals(Text left, Text right)
{
    return left.length == right.length && memcmp(left.start, right.start, left.length) == 0;
}

bool text_is(Text text, const char *string)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] != string[i])
            return false;
    return string[text.length] == '\0';
}

typedef struct TableEntry {
    Text key;
    void *value;
} TableEntry;

/* The entry that holds the key, or the empty one where it belongs. */
static TableEntry *probe(const Table *table, Text key)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < key.length; i++)
        hash = (hash ^ (uint8_t)key.start[i]) * 16777619u;
    for (;; hash++) {
        TableEntry *entry = &table->entries[hash & (table->capacity - 1)];
        if (!entry->value || text_equals(entry->key, key))
            return entry;
    }
}

void *table_find(const Table *table, Text key)
{
    return table->count ? probe(table, key)->value : NULL;
}

void table_set(Pool *pool, Table *table, Text key, void *value)
{
    if (2 * table->count >= table->capacity) {
        Table old = *table;
        table->capacity = old.capacity ? 4 * old.capacity : 8;
        table->entries = pool_allocate(pool, table->capacity * sizeof *table->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].value)
                *probe(table, old.entries[i].key) = old.entries[i];
    }
    TableEntry *entry = probe(table, key);
    table->count += !entry->value;
    *entry = (TableEntry){key, value};
}

/* After SplitMix64, offset so that no likely seed gives zero. */
uint64_t junk(uint64_t seed)
{
    uint64_t bits = seed * 0x9E3779B97F4A7C15u + 0x2545F4914F6CDD1Du;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

void fill_with_junk(uint8_t *bytes, size_t size, uint64_t seed)
{
    for (size_t done = 0; done < size; done += sizeof seed) {
        seed = junk(seed);
        memcpy(bytes + done, &seed, smaller(sizeof seed, size - done));
    }
}
