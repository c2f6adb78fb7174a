/* A map from the numbers that name things, such as %12 and !12, to other numbers. */
#ifndef PTXC_BASE_NUMBER_MAP_H
#define PTXC_BASE_NUMBER_MAP_H

#include "base/arena.h"

typedef struct {
    uint32_t key, number;
    bool is_taken;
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
uint32_t number_map_find_sparse(const NumberMap *map, uint32_t key);

/* Where the key's number is kept, until the next key is added; a new key starts with 0. */
static inline uint32_t *number_map_slot(Arena *arena, NumberMap *map, uint32_t key)
{
    return key < map->dense_count ? &map->dense[key] : number_map_extend(arena, map, key);
}

/* 0 if the key has no number. */
static inline uint32_t number_map_find(const NumberMap *map, uint32_t key)
{
    return key < map->dense_count ? map->dense[key] : number_map_find_sparse(map, key);
}

#endif
