/* The first region is in small pages, and serves a usual compile. The others are mapped in huge
 * pages: one costs as much as 70 to 150 faults on small ones, and those would be a quarter of a
 * large compile's time.
 *
 * Free chunks are kept in address order and coalesced, and the first that fits is reused. Fresh
 * memory is cut only if none does, because the system has to clear each page that is touched. */
#define _DEFAULT_SOURCE 1 /* NOLINT(bugprone-reserved-identifier) */

#include "base/chunk_pool.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/sanitizer.h"

enum {
    FIRST_REGION = 3 << 20,
    HUGE_PAGE = 2 << 20,
    FIRST_MAPPING = 16 << 20,
    LATER_MAPPING = 256 << 20,
};

/* Most mallocs still have the last job's first region, so that a usual compile makes no system call
 * and meets no page fault. musl's would only map it, after several system calls of its own. */
#if defined(__linux__) && !defined(__GLIBC__)
enum { IS_FIRST_REGION_MAPPED = true };
#else
enum { IS_FIRST_REGION_MAPPED = false };
#endif

typedef struct Mapping {
    struct Mapping *previous;
    void *start;
    size_t size;
} Mapping;

struct ChunkPool {
    pthread_mutex_t lock;
    char *next, *end; /* what is still to be cut of the newest region */
    ArenaChunk *free;
    Mapping *mappings;
};

static size_t whole_chunks(size_t size)
{
    return (size + sizeof(ArenaChunk) - 1) / sizeof(ArenaChunk) * sizeof(ArenaChunk);
}

static char *end_of(const ArenaChunk *chunk)
{
    return (char *)chunk + chunk->size;
}

static ArenaChunk *chunk_at(char *start, size_t size, ArenaChunk *next)
{
    ASAN_UNPOISON_MEMORY_REGION(start, sizeof(ArenaChunk));
    *(ArenaChunk *)start = (ArenaChunk){next, size};
    return (ArenaChunk *)start;
}

static void *map(size_t size)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

static void unmap(void *start, size_t size)
{
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    munmap(start, size);
}

ChunkPool *chunk_pool_create(void)
{
    char *region = IS_FIRST_REGION_MAPPED ? map(FIRST_REGION) : malloc(FIRST_REGION);
    ChunkPool *pool = (ChunkPool *)region;
    if (pool)
        *pool = (ChunkPool){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .next = region + whole_chunks(sizeof *pool),
                            .end = region + FIRST_REGION};
    return pool;
}

void chunk_pool_destroy(ChunkPool *pool)
{
    while (pool->mappings) {
        Mapping mapping = *pool->mappings;
        pool->mappings = mapping.previous;
        unmap(mapping.start, mapping.size);
    }
    pthread_mutex_destroy(&pool->lock);
    if (IS_FIRST_REGION_MAPPED)
        unmap(pool, FIRST_REGION);
    else
        free(pool);
}

/* Chunks coalesce only within a region, so regions are large. Under a limit on address space, a
 * smaller one may still be had. */
static bool start_region(ChunkPool *pool, size_t needed)
{
    size_t least = HUGE_PAGE + whole_chunks(sizeof(Mapping)) + needed;
    size_t extra = pool->mappings ? LATER_MAPPING : FIRST_MAPPING;
    char *start;
    for (; !(start = map(least + extra)); extra /= 16)
        if (!extra)
            return false;
    size_t size = least + extra;
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
    Mapping *mapping = (Mapping *)(start + -(uintptr_t)start % HUGE_PAGE);
    *mapping = (Mapping){pool->mappings, start, size};
    pool->mappings = mapping;
    pool->next = (char *)mapping + whole_chunks(sizeof *mapping);
    pool->end = start + size;
    return true;
}

void chunk_pool_prefer_huge_pages(ChunkPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    if (!pool->mappings)
        start_region(pool, 0);
    pthread_mutex_unlock(&pool->lock);
}

static char *find_room(ChunkPool *pool, size_t size)
{
    for (ArenaChunk **link = &pool->free, *chunk; (chunk = *link); link = &chunk->next) {
        if (chunk->size < size)
            continue;
        size_t rest = chunk->size - size;
        *link = rest ? chunk_at((char *)chunk + size, rest, chunk->next) : chunk->next;
        return (char *)chunk;
    }
    if (size > (size_t)(pool->end - pool->next) && !start_region(pool, size))
        return NULL;
    pool->next += size;
    return pool->next - size;
}

ArenaChunk *chunk_take(ChunkPool *pool, size_t size)
{
    if (size > SIZE_MAX / 4)
        return NULL;
    size_t whole = whole_chunks(sizeof(ArenaChunk) + size + RED_ZONE);
    pthread_mutex_lock(&pool->lock);
    char *start = find_room(pool, whole);
    pthread_mutex_unlock(&pool->lock);
    if (!start)
        return NULL;
    ASAN_POISON_MEMORY_REGION(start, whole);
    ASAN_UNPOISON_MEMORY_REGION(start, sizeof(ArenaChunk) + size);
    return chunk_at(start, whole, NULL);
}

static void add_free_chunk(ChunkPool *pool, ArenaChunk *chunk)
{
    ArenaChunk **link = &pool->free;
    while (*link && (uintptr_t)end_of(*link) < (uintptr_t)chunk)
        link = &(*link)->next;
    if (*link && end_of(*link) == (char *)chunk) {
        (*link)->size += chunk->size;
        chunk = *link;
    } else {
        chunk->next = *link;
        *link = chunk;
    }
    if (end_of(chunk) == (char *)chunk->next)
        *chunk = (ArenaChunk){chunk->next->next, chunk->size + chunk->next->size};
    if (end_of(chunk) == pool->next) {
        pool->next = (char *)chunk;
        *link = chunk->next;
    }
}

void chunk_give_back(ChunkPool *pool, ArenaChunk *list)
{
    pthread_mutex_lock(&pool->lock);
    while (list) {
        ArenaChunk *chunk = list;
        list = chunk->next;
        ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size - sizeof *chunk);
        add_free_chunk(pool, chunk);
    }
    pthread_mutex_unlock(&pool->lock);
}
