/* A cache from pieces of source text to what they parsed as. A body repeats the same callees,
 * types, constants and inline assembly, and comparing the text is quicker than parsing it. */
#ifndef PTXC_READ_TEXT_PARSE_CACHE_H
#define PTXC_READ_TEXT_PARSE_CACHE_H

#include "read/text/scan.h"

/* The text alone must determine what kind of thing it is, and where it ends. */
typedef struct {
    const char *text;
    uint32_t length;
    uint32_t meaning;
} CachedParse;

/* The cache is two-way set-associative. */
typedef struct {
    CachedParse newer, older;
} CacheSet;

/* All zeros is empty. */
typedef struct {
    CacheSet sets[16];
} ParseCache;

/* The key is the eight bytes at `key`, which should be where such texts tend to differ. */
static inline CacheSet *cache_set_for(ParseCache *cache, const char *key)
{
    return &cache->sets[hash_to_range(little_endian_64(key), COUNT_OF(cache->sets))];
}

static inline bool cached_text_is_at(const CachedParse *entry, const char *at, const char *end)
{
    return entry->length - 1 < (uint32_t)(end - at) && texts_equal(entry->text, at, entry->length);
}

/* The entry whose text is a prefix of that from `at` up to `end`, or NULL. */
static inline const CachedParse *cache_lookup(const CacheSet *set, const char *at, const char *end)
{
    return cached_text_is_at(&set->newer, at, end)   ? &set->newer
           : cached_text_is_at(&set->older, at, end) ? &set->older
                                                     : NULL;
}

static inline void cache_insert(CacheSet *set, const char *start, const char *end, uint32_t meaning)
{
    set->older = set->newer;
    set->newer = (CachedParse){start, (uint32_t)(end - start), meaning};
}

#endif
