/* An arena: a bump allocator whose memory is freed all at once. */
#ifndef PTXC_BASE_ARENA_H
#define PTXC_BASE_ARENA_H

#include <stddef.h>

#include "base/chunk_pool.h"
#include "base/failure.h"
#include "base/hints.h"
#include "base/sanitizer.h"
#include "base/string.h"

/* Ready for use once `pool` and `failure` are set and the rest is zero. Running out of memory is
 * reported through `failure`. */
typedef struct {
    ChunkPool *pool;
    Failure *failure;
    char *next;
    size_t left;
    ArenaChunk *first;  /* of the usual size; it outlasts a reset */
    ArenaChunk *others; /* the newest first */
    size_t other_bytes;
} Arena;

enum { ARENA_ALIGN = 8 };

void *arena_allocate_slow(Arena *arena, size_t size);

/* The bytes are not cleared. Never returns NULL. */
static inline void *arena_allocate(Arena *arena, size_t size)
{
    size_t whole = (size + RED_ZONE + ARENA_ALIGN - 1) & ~(size_t)(ARENA_ALIGN - 1);
    void *memory = arena->next;
    if (whole >= arena->left) {
        memory = arena_allocate_slow(arena, whole);
    } else {
        arena->next += whole;
        arena->left -= whole;
    }
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    /* Junk, so that nothing comes to rely on the zeros of fresh memory. */
    return HAS_ADDRESS_SANITIZER ? memset(memory, 0xbe, size) : memory;
}

static inline void *arena_allocate_zeroed(Arena *arena, size_t size)
{
    return memset(arena_allocate(arena, size), 0, size);
}

#define NEW(arena, T, count) ((T *)arena_allocate_zeroed(arena, sizeof(T) * (size_t)(count)))
#define NEW_UNSET(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *data, size_t size);

/* The copy is followed by a NUL. */
String arena_copy_string(Arena *arena, String string);

/* Forgets every allocation. The first chunk is kept, so that the next use finds it in cache. */
void arena_reset(Arena *arena);

/* Gives all of its memory back to the pool, for other arenas to use. It is still ready for use. */
void arena_free(Arena *arena);

#endif
