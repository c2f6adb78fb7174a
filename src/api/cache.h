/* A ptxc_cache is a memo that holds a copy of each library, and under that copy's address what
 * compiles have made of it. */
#ifndef PTXC_API_CACHE_H
#define PTXC_API_CACHE_H

#include <ptxc.h>

#include "base/source.h"

static inline Memo *memo_of(ptxc_cache *cache)
{
    return (Memo *)cache;
}

/* The cache's padded copy of the library; NULL if that is no bitcode, or cannot be added now. */
const char *cached_bytes(ptxc_cache *cache, const ptxc_source *library);

#endif
