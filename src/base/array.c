#include "base/array.h"

enum { FIRST_CAPACITY = 16 };

void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t extra,
                 size_t item_size)
{
    uint64_t wanted = *capacity ? (uint64_t)*capacity * 2 : FIRST_CAPACITY;
    if (wanted < (uint64_t)count + extra)
        wanted = (uint64_t)count + extra;
    if (wanted > UINT32_MAX || wanted * item_size > SIZE_MAX / 2)
        fail_memory(arena->failure);
    void *grown = arena_allocate(arena, wanted * item_size);
    if (count)
        memcpy(grown, items, count * item_size);
    *capacity = (uint32_t)wanted;
    return grown;
}
