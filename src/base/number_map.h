/* A map from the numbers that name things, such as %12 and !12, or from pairs of them, to other
 * numbers. */
#ifndef PTXC_BASE_NUMBER_MAP_H
#define PTXC_BASE_NUMBER_MAP_H

#include "base/arena.h"

typedef struct {
    uint32_t first;
    uint32_t second; /* plus one, so that a free entry has 0 */
    uint32_t number;
} NumberEntry;

/* Keys are nearly always consecutive, but may leave any gaps. Those from `dense_limit` on are
 * hashed, so that memory stays in proportion to the text. Otherwise all zeros is an empty map. */
typedef struct {
    uint32_t *dense;
    uint32_t dense_count, dense_limit;
    NumberEntry *sparse;
    uint32_t sparse_count, sparse_size;
} NumberMap;

/* Makes room for the keys below `count`, as far as they are dense. */
void number_map_reserve(Arena *arena, NumberMap *map, uint32_t count);

uint32_t *number_map_extend(Arena *arena, NumberMap *map, uint32_t key);

/* Makes room for so many more keys that are not dense, or pairs. */
void number_map_reserve_sparse(Arena *arena, NumberMap *map, uint32_t extra);

/* As number_map_slot and number_map_find, in a map with no dense keys. `second` is not UINT32_MAX.
 */
uint32_t *number_map_pair_slot(Arena *arena, NumberMap *map, uint32_t first, uint32_t second);
uint32_t number_map_find_pair(const NumberMap *map, uint32_t first, uint32_t second);

/* Where the key's number is kept, until the next key is added; a new key starts with 0. */
static inline uint32_t *number_map_slot(Arena *arena, NumberMap *map, uint32_t key)
{
    return key < map->dense_count ? &map->dense[key] : number_map_extend(arena, map, key);
}

/* 0 if the key has no number. */
static inline uint32_t number_map_find(const NumberMap *map, uint32_t key)
{
    return key < map->dense_count ? map->dense[key] : number_map_find_pair(map, key, 0);
}

#endif
