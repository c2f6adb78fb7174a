/* Checks the pool that arenas take their memory from. */
#include "base/chunk_pool.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

#define CHECK(condition) check(condition, #condition)

enum { THREADS = 3, TURNS = 3000, HELD = 40, KIB = 1 << 10, MIB = 1 << 20 };

static void check(bool holds, const char *condition)
{
    if (holds)
        return;
    fprintf(stderr, "not so: %s\n", condition);
    abort();
}

typedef struct {
    ChunkPool *pool;
    uint32_t seed;
    pthread_t thread;
} Churner;

static uint32_t draw(Churner *churner, uint32_t limit)
{
    churner->seed = churner->seed * 69069 + 1;
    return (churner->seed >> 8) % limit;
}

/* Chunks come and go at random, and each has to keep what was put in it. */
static void *churn(void *argument)
{
    static const size_t SIZES[] = {1, 16, 100, 5000, 64 * KIB, 64 * KIB, 300 * KIB};
    Churner *churner = argument;
    struct {
        ArenaChunk *chunk;
        size_t size;
        char mark;
    } held[HELD] = {0}, *slot;
    for (int turn = 0; turn < TURNS; turn++) {
        slot = &held[draw(churner, HELD)];
        if (slot->chunk) {
            const char *bytes = slot->chunk->bytes;
            CHECK(*bytes == slot->mark && memcmp(bytes, bytes + 1, slot->size - 1) == 0);
            chunk_give_back(churner->pool, slot->chunk);
        }
        slot->size = turn % 1000 == 999 ? 19 * MIB : SIZES[draw(churner, 7)];
        slot->mark = (char)draw(churner, 256);
        slot->chunk = chunk_take(churner->pool, slot->size);
        CHECK(slot->chunk && (uintptr_t)slot->chunk->bytes % ARENA_ALIGN == 0);
        memset(slot->chunk->bytes, slot->mark, slot->size);
    }
    return NULL;
}

static void chunks_stay_apart_on_several_threads(ChunkPool *pool)
{
    Churner churners[THREADS];
    for (uint32_t index = 0; index < THREADS; index++) {
        churners[index] = (Churner){.pool = pool, .seed = index};
        CHECK(pthread_create(&churners[index].thread, NULL, churn, &churners[index]) == 0);
    }
    for (uint32_t index = 0; index < THREADS; index++)
        pthread_join(churners[index].thread, NULL);
}

static void free_neighbours_serve_as_one_chunk(ChunkPool *pool)
{
    ArenaChunk *parts[4];
    for (int index = 0; index < 4; index++)
        parts[index] = chunk_take(pool, 100 * KIB);
    chunk_give_back(pool, parts[0]);
    chunk_give_back(pool, parts[2]);
    chunk_give_back(pool, parts[1]);
    CHECK(chunk_take(pool, 300 * KIB) == parts[0]);
    chunk_give_back(pool, parts[3]);
    CHECK(chunk_take(pool, 200 * KIB) <= parts[3]);
}

static void impossible_sizes_are_refused(ChunkPool *pool)
{
    CHECK(!chunk_take(pool, SIZE_MAX) && !chunk_take(pool, SIZE_MAX / 8));
    CHECK(chunk_take(pool, 1));
}

static void a_reset_arena_uses_the_same_memory_again(ChunkPool *pool)
{
    chunk_pool_prefer_huge_pages(pool);
    Arena arena = {.pool = pool};
    char *last[2] = {0};
    for (int round = 0; round < 2; round++) {
        for (size_t size = 1; size < 4 * KIB; size++)
            last[round] = arena_allocate_zeroed(&arena, size % 100 ? size : 50 * size);
        arena_reset(&arena);
    }
    CHECK(last[0] == last[1]);
}

int main(void)
{
    static void (*const TESTS[])(ChunkPool *) = {
        chunks_stay_apart_on_several_threads,
        free_neighbours_serve_as_one_chunk,
        impossible_sizes_are_refused,
        a_reset_arena_uses_the_same_memory_again,
    };
    for (size_t index = 0; index < sizeof TESTS / sizeof *TESTS; index++) {
        ChunkPool *pool = chunk_pool_create();
        CHECK(pool);
        TESTS[index](pool);
        chunk_pool_destroy(pool);
    }
    return 0;
}
