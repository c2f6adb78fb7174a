/* A ptxc_cache is a memo that holds a copy of each library, and under that copy's address what
 * compiles have made of it. It also holds the specs that overlays have given. */
#ifndef PTXC_API_CACHE_H
#define PTXC_API_CACHE_H

#include <ptxc.h>

#include "compile.h"

static inline Memo *memo_of(ptxc_cache *cache)
{
    return (Memo *)cache;
}

/* The cache's padded copy of the library; NULL if that is no bitcode, or cannot be added now. */
const char *cached_bytes(ptxc_cache *cache, const ptxc_source *library);

/* What a spec is loaded from, as one string in `arena`. */
String spec_key(Arena *arena, String target, SourceList overlays);

/* The cache's copy of the spec with that key, or NULL. It takes `loaded`, unless that is NULL. */
const Spec *cached_spec(ptxc_cache *cache, String key, const Spec *loaded);

#endif
