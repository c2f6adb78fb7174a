#include "base/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
    char bytes[];
};

/* A large block gets a chunk to itself, which goes back to malloc at the next reset. So little is
 * held that is never used, and every page that the system clears is one that was needed. */
enum { CHUNK_BYTES = 64 << 10, LARGE_BLOCK = CHUNK_BYTES / 4 };

static ArenaChunk *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = size == CHUNK_BYTES ? arena->spares : NULL;
    if (chunk)
        arena->spares = chunk->next;
    else if (!(chunk = malloc(sizeof *chunk + size)))
        fail_memory(arena->failure);
    chunk->size = size;
    chunk->next = arena->chunks;
    return arena->chunks = chunk;
}

void *arena_allocate_anew(Arena *arena, size_t size)
{
    if (size >= LARGE_BLOCK)
        return add_chunk(arena, size)->bytes;
    char *memory = add_chunk(arena, CHUNK_BYTES)->bytes;
    arena->next = memory + size;
    arena->left = CHUNK_BYTES - size;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

String arena_copy_string(Arena *arena, String string)
{
    char *copy = arena_allocate(arena, (size_t)string.length + 1);
    if (string.length)
        memcpy(copy, string.data, string.length);
    copy[string.length] = '\0';
    return (String){copy, string.length};
}

void arena_reset(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        chunk->next = arena->spares;
        if (chunk->size == CHUNK_BYTES)
            arena->spares = chunk;
        else
            free(chunk);
    }
    arena->left = 0;
}

void arena_free(Arena *arena)
{
    arena_reset(arena);
    while (arena->spares) {
        ArenaChunk *chunk = arena->spares;
        arena->spares = chunk->next;
        free(chunk);
    }
}
