/* The memory of one job: a few large regions from the system, cut into chunks for its arenas. */
#ifndef PTXC_BASE_CHUNK_POOL_H
#define PTXC_BASE_CHUNK_POOL_H

#include <stddef.h>

typedef struct ArenaChunk {
    struct ArenaChunk *next; /* for the owner's use */
    size_t size;             /* with this header */
    char bytes[];
} ArenaChunk;

/* Any number of threads may use one at once. */
typedef struct ChunkPool ChunkPool;

/* NULL if memory runs out. */
ChunkPool *chunk_pool_create(void);

/* Also frees the chunks that were never given back. */
void chunk_pool_destroy(ChunkPool *pool);

/* Leaves the rest of the first region unused, for a job that would meet a fault on each page of it.
 */
void chunk_pool_prefer_huge_pages(ChunkPool *pool);

/* A chunk with at least that many bytes, which are not cleared. NULL if memory runs out. */
ArenaChunk *chunk_take(ChunkPool *pool, size_t size);

/* Takes back a list of chunks. */
void chunk_give_back(ChunkPool *pool, ArenaChunk *list);

#endif
