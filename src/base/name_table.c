#include "base/name_table.h"

#include "base/array.h"
#include "base/bits.h"

enum { FIRST_CAPACITY = 32, PROBE_STEP = 11 };

/* Names often come in series, such as v10 to v19. A series hashes to adjacent slots, and probing
 * keeps it together, so that in a large table it costs one cache miss. */
static inline uint32_t hash_name(String name)
{
    if (name.length == 0)
        return 0;
    return string_hash(string_slice(name, 0, name.length - 1)) +
           (uint8_t)name.data[name.length - 1];
}

static inline uint32_t *slots_of(const NameTable *table)
{
    return (uint32_t *)(table->entries + table->capacity);
}

static inline uint32_t slot_mask(const NameTable *table)
{
    return table->capacity * 2 - 1;
}

static inline NameEntry *entry_in(const NameTable *table, uint32_t slot)
{
    return &table->entries[(slot & slot_mask(table)) - 1];
}

/* The name's slot, or the free one where it belongs. */
static inline uint32_t *probe(const NameTable *table, String name, uint32_t hash)
{
    uint32_t mask = slot_mask(table);
    for (uint32_t index = hash;; index += PROBE_STEP) {
        uint32_t *slot = &slots_of(table)[index & mask];
        if (*slot == 0)
            return slot;
        const NameEntry *entry = entry_in(table, *slot);
        if ((*slot ^ hash) <= mask && string_equal(name, (String){entry->data, entry->length}))
            return slot;
    }
}

uint32_t name_table_find(const NameTable *table, String name)
{
    uint32_t slot = table->count ? *probe(table, name, hash_name(name)) : 0;
    return slot ? entry_in(table, slot)->number : 0;
}

void name_table_reserve(Arena *arena, NameTable *table, uint32_t extra)
{
    NameTable old = *table;
    if (extra <= old.capacity - old.count)
        return;
    table->capacity =
        max_u32((uint32_t)ceil_power_of_two((uint64_t)old.count + extra), FIRST_CAPACITY);
    size_t slots_size = 2 * sizeof(uint32_t) * table->capacity;
    table->entries = arena_allocate(arena, sizeof(NameEntry) * table->capacity + slots_size);
    memset(slots_of(table), 0, slots_size);
    EACH(index, old.count) {
        String name = {old.entries[index].data, old.entries[index].length};
        uint32_t hash = hash_name(name);
        table->entries[index] = old.entries[index];
        *probe(table, name, hash) = (hash & ~slot_mask(table)) | (index + 1);
    }
}

uint32_t *name_table_slot(Arena *arena, NameTable *table, String name)
{
    if (table->count == table->capacity)
        name_table_reserve(arena, table, 1);
    uint32_t hash = hash_name(name);
    uint32_t *slot = probe(table, name, hash);
    if (*slot == 0) {
        table->entries[table->count++] = (NameEntry){name.data, name.length, 0};
        *slot = (hash & ~slot_mask(table)) | table->count;
    }
    return &entry_in(table, *slot)->number;
}
