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

/* The pair's entry, or the free one where it belongs. */
static inline NumberEntry *probe(const NumberMap *map, uint32_t first, uint32_t second)
{
    for (uint32_t index = hash_to_range((uint64_t)second << 32 | first, map->sparse_size);;
         index++) {
        NumberEntry *entry = &map->sparse[index & (map->sparse_size - 1)];
        if (entry->second == 0 || (entry->first == first && entry->second == second))
            return entry;
    }
}

void number_map_reserve_sparse(Arena *arena, NumberMap *map, uint32_t extra)
{
    const NumberEntry *old = map->sparse;
    uint32_t old_size = map->sparse_size;
    uint64_t size = 2 * ((uint64_t)map->sparse_count + extra);
    if (size <= old_size)
        return;
    map->sparse_size = max_u32((uint32_t)ceil_power_of_two(size), FIRST_COUNT);
    map->sparse = NEW(arena, NumberEntry, map->sparse_size);
    EACH(index, old_size)
        if (old[index].second)
            *probe(map, old[index].first, old[index].second) = old[index];
}

uint32_t *number_map_pair_slot(Arena *arena, NumberMap *map, uint32_t first, uint32_t second)
{
    /* A small table grows fourfold, since rehashing costs more than clearing. */
    enum { SMALL_COUNT = 1024 };
    if (map->sparse_count >= map->sparse_size / 2)
        number_map_reserve_sparse(arena, map,
                                  map->sparse_count < SMALL_COUNT ? map->sparse_count + 1 : 1);
    NumberEntry *entry = probe(map, first, second + 1);
    map->sparse_count += entry->second == 0;
    entry->first = first;
    entry->second = second + 1;
    return &entry->number;
}

uint32_t number_map_find_pair(const NumberMap *map, uint32_t first, uint32_t second)
{
    return map->sparse_count ? probe(map, first, second + 1)->number : 0;
}

uint32_t *number_map_extend(Arena *arena, NumberMap *map, uint32_t key)
{
    if (key >= map->dense_limit)
        return number_map_pair_slot(arena, map, key, 0);
    number_map_reserve(arena, map, max_u32(key * 2, FIRST_COUNT));
    return &map->dense[key];
}
