#include "read/number_map.h"

#include "base/bits.h"

enum { FIRST_COUNT = 64 };

uint32_t *number_map_extend(Arena *arena, NumberMap *map, uint32_t key)
{
    if (key >= map->dense_limit) {
        String name = {arena_copy(arena, &key, sizeof key), sizeof key};
        return name_table_slot(arena, &map->sparse, name);
    }
    uint32_t count = min_u32(max_u32(key * 2, FIRST_COUNT), map->dense_limit);
    uint32_t *dense = NEW(arena, uint32_t, count);
    if (map->dense_count)
        memcpy(dense, map->dense, map->dense_count * sizeof *dense);
    map->dense = dense;
    map->dense_count = count;
    return &dense[key];
}
