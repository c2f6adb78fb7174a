/* Growable arrays in an arena. Growing copies the items and frees nothing, so an old pointer into
 * an array stays readable, though it misses later changes. */
#ifndef PTXC_BASE_ARRAY_H
#define PTXC_BASE_ARRAY_H

#include "base/arena.h"

#define ARRAY(T)           \
    struct {               \
        T *items;          \
        uint32_t count;    \
        uint32_t capacity; \
    }

typedef ARRAY(uint32_t) Indices;

void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t extra,
                 size_t item_size);

/* Makes room for `extra` more items. */
#define RESERVE(arena, array, extra)                                                           \
    ((extra) > (array).capacity - (array).count                                                \
         ? (void)((array).items = array_grow(arena, (array).items, (array).count,              \
                                             &(array).capacity, extra, sizeof *(array).items)) \
         : (void)0)

/* The item must not itself add to the array. */
#define PUSH(arena, array, ...)                                                       \
    (RESERVE(arena, array, 1U), (void)((array).items[(array).count] = (__VA_ARGS__)), \
     (void)(array).count++)

#define COPY_ITEMS(arena, array) \
    arena_copy(arena, (array).items, (array).count * sizeof *(array).items)

#define POP(array) ((array).items[--(array).count])
#define LAST(array) ((array).items[(array).count - 1])

/* Counts `index` from 0 up to `count`, which is evaluated again on each iteration. */
#define EACH(index, count) for (uint32_t index = 0; index < (count); index++)

#endif
