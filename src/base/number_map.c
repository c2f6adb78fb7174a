#include "base/number_map.h"

#include "base/array.h"
#include "base/bits.h"

enum { FIRST_COUNT = 64 };

void number_map_reserve(Arena *arena, NumberMap *map, uint32_t count)
{
    count = min_u32(count, map->dense_limit);
    if (count <= map->dense_count)
        return;
    uint32_t *dense = NEW(arena, uint32_t, count);
    if (map->dense_count)
        memcpy(dense, map->dense, map->dense_count * sizeof *dense);
    map->dense = dense;
    map->dense_count = count;
}

/* The key's entry, or the free one where it belongs. */
static NumberEntry *probe(const NumberMap *map, uint32_t key)
{
    for (uint32_t index = hash_to_range(key, map->sparse_size);; index++) {
        NumberEntry *entry = &map->sparse[index & (map->sparse_size - 1)];
        if (!entry->is_taken || entry->key == key)
            return entry;
    }
}

static void grow_sparse(Arena *arena, NumberMap *map)
{
    const NumberEntry *old = map->sparse;
    uint32_t old_size = map->sparse_size;
    map->sparse_size = max_u32(old_size * 2, FIRST_COUNT);
    map->sparse = NEW(arena, NumberEntry, map->sparse_size);
    EACH(index, old_size)
        if (old[index].is_taken)
            *probe(map, old[index].key) = old[index];
}

uint32_t *number_map_extend(Arena *arena, NumberMap *map, uint32_t key)
{
    if (key < map->dense_limit) {
        number_map_reserve(arena, map, max_u32(key * 2, FIRST_COUNT));
        return &map->dense[key];
    }
    if (map->sparse_count >= map->sparse_size / 2)
        grow_sparse(arena, map);
    NumberEntry *entry = probe(map, key);
    map->sparse_count += !entry->is_taken;
    entry->is_taken = true;
    entry->key = key;
    return &entry->number;
}

uint32_t number_map_find_sparse(const NumberMap *map, uint32_t key)
{
    return map->sparse_count ? probe(map, key)->number : 0;
}
