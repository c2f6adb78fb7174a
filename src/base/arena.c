#include "base/arena.h"

enum { CHUNK_BYTES = 64 << 10 };

static ArenaChunk *take_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = chunk_take(arena->pool, size);
    if (!chunk)
        fail_memory(arena->failure);
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    return chunk;
}

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = take_chunk(arena, size);
    chunk->next = arena->others;
    arena->others = chunk;
    arena->other_bytes += size;
    return chunk->bytes;
}

/* Chunks grow with the arena, so that it has few. A large block gets a chunk to itself, so that
 * little is held that is never used. */
void *arena_allocate_slow(Arena *arena, size_t size)
{
    size_t chunk_size = arena->other_bytes / 64;
    if (chunk_size < CHUNK_BYTES)
        chunk_size = CHUNK_BYTES;
    if (size >= chunk_size / 4)
        return add_chunk(arena, size);
    char *memory;
    if (!arena->first && chunk_size == CHUNK_BYTES)
        memory = (arena->first = take_chunk(arena, chunk_size))->bytes;
    else
        memory = add_chunk(arena, chunk_size);
    arena->next = memory + size;
    arena->left = chunk_size - size;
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
    if (arena->others)
        chunk_give_back(arena->pool, arena->others);
    arena->others = NULL;
    arena->other_bytes = 0;
    arena->next = arena->first ? arena->first->bytes : NULL;
    arena->left = arena->first ? CHUNK_BYTES : 0;
    ASAN_POISON_MEMORY_REGION(arena->next, arena->left);
}

void arena_free(Arena *arena)
{
    if (arena->first)
        chunk_give_back(arena->pool, arena->first);
    arena->first = NULL;
    arena_reset(arena);
}
