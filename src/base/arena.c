#include "base/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
    char bytes[];
};

enum { FIRST_CHUNK = 64 << 10, LARGEST_USUAL_CHUNK = 2 << 20 };

static ArenaChunk *take_spare(Arena *arena, size_t size)
{
    for (ArenaChunk **link = &arena->spares; *link; link = &(*link)->next) {
        ArenaChunk *chunk = *link;
        if (chunk->size > size) {
            *link = chunk->next;
            return chunk;
        }
    }
    return NULL;
}

static ArenaChunk *new_chunk(Arena *arena, size_t size)
{
    size_t usual = arena->chunks ? arena->chunks->size * 2 : FIRST_CHUNK;
    if (usual > LARGEST_USUAL_CHUNK)
        usual = LARGEST_USUAL_CHUNK;
    size = size < usual ? usual : size + ARENA_ALIGN;
    ArenaChunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        fail_memory(arena->failure);
    chunk->size = size;
    return chunk;
}

void arena_add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = take_spare(arena, size);
    if (!chunk)
        chunk = new_chunk(arena, size);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = chunk->bytes;
    arena->left = chunk->size;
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
        arena->spares = chunk;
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
