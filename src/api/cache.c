#include "api/cache.h"

#include "base/limits.h"
#include "base/memo.h"

ptxc_cache *ptxc_create_cache(size_t capacity)
{
    return (ptxc_cache *)memo_create(capacity);
}

void ptxc_destroy_cache(ptxc_cache *cache)
{
    if (cache)
        memo_destroy(memo_of(cache));
}

static const void *copy_library(Arena *arena, const void *context)
{
    const ptxc_source *library = context;
    char *copy = arena_allocate(arena, library->size + SOURCE_PADDING);
    memset(copy + library->size, 0, SOURCE_PADDING);
    return memcpy(copy, library->bytes, library->size);
}

/* Comparing bytes is quicker than hashing them, and cannot be wrong. So a library's key is its
 * size, and its place among those of that size. */
const char *cached_bytes(ptxc_cache *cache, const ptxc_source *library)
{
    Memo *memo = memo_of(cache);
    if (library->size > LIMIT_SOURCE_BYTES ||
        !can_be_memoized((String){library->bytes, (uint32_t)library->size}))
        return NULL;
    for (size_t key[] = {library->size, 0};; key[1]++) {
        const char *copy =
            library->size < memo_room(memo)
                ? memo_find_or_add(memo, MEMO_LIBRARY, KEY_OF(key), copy_library, library)
                : memo_find(memo, MEMO_LIBRARY, KEY_OF(key));
        if (!copy || memcmp(copy, library->bytes, library->size) == 0)
            return copy;
    }
}

static void add_with_length(Text *key, String string)
{
    text_add(key, KEY_OF(string.length));
    text_add(key, string);
}

String spec_key(Arena *arena, String target, SourceList overlays)
{
    Text key = {.arena = arena};
    add_with_length(&key, target);
    EACH(index, overlays.count) {
        add_with_length(&key, overlays.items[index]->name);
        add_with_length(&key, overlays.items[index]->bytes);
    }
    return text_string(&key);
}

static const void *copy_spec(Arena *arena, const void *spec)
{
    return arena_copy(arena, spec, ((const Spec *)spec)->size);
}

const Spec *cached_spec(ptxc_cache *cache, String key, const Spec *loaded)
{
    Memo *memo = memo_of(cache);
    return loaded && (size_t)key.length + loaded->size < memo_room(memo)
               ? memo_find_or_add(memo, MEMO_SPEC, key, copy_spec, loaded)
               : memo_find(memo, MEMO_SPEC, key);
}
