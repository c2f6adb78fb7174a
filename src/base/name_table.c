#include "base/name_table.h"

#include "base/bits.h"

enum { FIRST_CAPACITY = 32 };

static NameEntry *probe(const NameTable *table, String name, uint32_t hash)
{
    for (uint32_t index = hash;; index++) {
        NameEntry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->data ||
            (entry->hash == hash && string_equal(name, (String){entry->data, entry->length})))
            return entry;
    }
}

void name_table_reserve(Arena *arena, NameTable *table, uint32_t extra)
{
    NameTable old = *table;
    uint64_t wanted = ceil_power_of_two(((uint64_t)old.count + extra) * 4 / 3 + 1);
    if (wanted <= old.capacity)
        return;
    table->capacity = max_u32((uint32_t)wanted, FIRST_CAPACITY);
    table->entries = NEW(arena, NameEntry, table->capacity);
    for (uint32_t index = 0; index < old.capacity; index++) {
        NameEntry entry = old.entries[index];
        if (entry.data)
            *probe(table, (String){entry.data, entry.length}, entry.hash) = entry;
    }
}

uint32_t name_table_find(const NameTable *table, String name)
{
    return table->count ? probe(table, name, string_hash(name))->number : 0;
}

uint32_t *name_table_slot(Arena *arena, NameTable *table, String name)
{
    if (table->count >= table->capacity / 4 * 3)
        name_table_reserve(arena, table, 1);
    uint32_t hash = string_hash(name);
    NameEntry *entry = probe(table, name, hash);
    if (!entry->data) {
        *entry = (NameEntry){name.data ? name.data : "", name.length, hash, 0};
        table->count++;
    }
    return &entry->number;
}
