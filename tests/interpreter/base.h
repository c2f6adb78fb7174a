/* What every part of the interpreter needs: failure, pools, arrays, tables, bits and junk. */
#ifndef PTXRUN_BASE_H
#define PTXRUN_BASE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum Outcome { FINISHED, FAULT, UNSUPPORTED } Outcome;

typedef struct Failure {
    Outcome outcome;
    uint32_t line; /* in the PTX; 0 if no line is to blame */
    char message[400];
} Failure;

/* Calls `work`. If that fails, fills in `failure` and returns false. */
bool attempt(void (*work)(void *), void *context, Failure *failure);
_Noreturn void fail(Outcome outcome, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Zeroed allocations that are freed together. */
typedef struct Pool {
    struct PoolBlock *last;
} Pool;

void *allocate(size_t size);
void *pool_allocate(Pool *pool, size_t size);
void *pool_grow(Pool *pool, void *items, size_t count, size_t *capacity, size_t item_size);
void pool_free(Pool *pool);

#define ARRAY(Item)             \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }

#define APPEND(pool, array, ...)                                                                  \
    ((array).items =                                                                              \
         pool_grow(pool, (array).items, (array).count, &(array).capacity, sizeof *(array).items), \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

/* A piece of the PTX source. */
typedef struct Text {
    const char *start;
    size_t length;
} Text;

/* The arguments that print a Text with "%.*s". */
#define SPELL(text) (int)(text).length, (text).start

Text text_of(const char *string);
bool text_equals(Text left, Text right);
bool text_is(Text text, const char *string);

typedef struct Table {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

void *table_find(const Table *table, Text key);
void table_set(Pool *pool, Table *table, Text key, void *value);

/* Stand-ins for what a GPU leaves undefined: the same seed gives the same junk. */
uint64_t junk(uint64_t seed);
void fill_with_junk(uint8_t *bytes, size_t size, uint64_t seed);

static inline uint64_t low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline int64_t sign_extend(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint64_t smaller(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

static inline uint64_t round_up(uint64_t value, uint64_t power_of_two)
{
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

#endif
