#include "base/name_table.h"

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

static void grow(Arena *arena, NameTable *table)
{
    NameTable old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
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
        grow(arena, table);
    uint32_t hash = string_hash(name);
    NameEntry *entry = probe(table, name, hash);
    if (!entry->data) {
        *entry = (NameEntry){name.data ? name.data : "", name.length, hash, 0};
        table->count++;
    }
    return &entry->number;
}
