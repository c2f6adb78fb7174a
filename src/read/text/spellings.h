/* Remembers what some long pieces of text meant. A body names the same callees, types and pieces of
 * assembly over and over, and comparing the text is quicker than reading it. */
#ifndef PTXC_READ_TEXT_SPELLINGS_H
#define PTXC_READ_TEXT_SPELLINGS_H

#include "read/text/scan.h"

/* The text must show by itself what sort of thing it is, and where it ends. */
typedef struct {
    const char *text;
    uint32_t length;
    uint32_t meaning;
} Spelling;

/* The last two with the same key. */
typedef struct {
    Spelling newer, older;
} SpellingPair;

/* All zeros is empty. */
typedef struct {
    SpellingPair pairs[16];
} Spellings;

/* The key is the eight bytes at `key`, which should be where such texts tend to differ. */
static inline SpellingPair *spellings_for(Spellings *spellings, const char *key)
{
    return &spellings->pairs[hash_to_range(little_endian_64(key), COUNT_OF(spellings->pairs))];
}

static inline bool spelling_is_at(const Spelling *spelling, const char *at, const char *end)
{
    return spelling->length - 1 < (uint32_t)(end - at) &&
           texts_equal(spelling->text, at, spelling->length);
}

/* The one that the text from `at` up to `end` starts with, or NULL. */
static inline const Spelling *spelling_recall(const SpellingPair *pair, const char *at,
                                              const char *end)
{
    return spelling_is_at(&pair->newer, at, end)   ? &pair->newer
           : spelling_is_at(&pair->older, at, end) ? &pair->older
                                                   : NULL;
}

static inline void spelling_remember(SpellingPair *pair, const char *start, const char *end,
                                     uint32_t meaning)
{
    pair->older = pair->newer;
    pair->newer = (Spelling){start, (uint32_t)(end - start), meaning};
}

#endif
