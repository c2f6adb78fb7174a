/* Chained hashing with a fixed number of buckets. An entry is complete before its bucket points at
 * it, so readers take no lock. A writer only tries the lock, so not even the child of a fork can
 * wait for ever. */
#include "base/memo.h"

#include <stdatomic.h>

enum { BUCKETS = 1024 };

typedef struct Entry {
    const struct Entry *next;
    MemoKind kind;
    String key;
    const void *result; /* NULL if making it failed, which is not tried again */
} Entry;

struct Memo {
    _Atomic(const Entry *) buckets[BUCKETS];
    atomic_size_t room;
    atomic_flag lock; /* of the rest */
    size_t capacity;
    Arena arena;
    Failure failure;
};

Memo *memo_create(size_t capacity)
{
    ChunkPool *pool = chunk_pool_create();
    if (!pool)
        return NULL;
    /* A new pool always has room for this. */
    Memo *memo = (Memo *)chunk_take(pool, sizeof *memo)->bytes;
    memset(memo, 0, sizeof *memo);
    memo->room = memo->capacity = capacity;
    atomic_flag_clear(&memo->lock);
    memo->arena = (Arena){.pool = pool, .failure = &memo->failure};
    return memo;
}

void memo_destroy(Memo *memo)
{
    chunk_pool_destroy(memo->arena.pool);
}

size_t memo_room(const Memo *memo)
{
    return memo->room;
}

static const Entry *find_entry(const Entry *entry, MemoKind kind, String key)
{
    while (entry && (entry->kind != kind || !string_equal(entry->key, key)))
        entry = entry->next;
    return entry;
}

const void *memo_find(const Memo *memo, MemoKind kind, String key)
{
    const Entry *entry = find_entry(memo->buckets[string_hash(key) % BUCKETS], kind, key);
    return entry ? entry->result : NULL;
}

static void add_entry(Memo *memo, MemoKind kind, String key, MemoMaker *make, const void *context)
{
    _Atomic(const Entry *) *bucket = &memo->buckets[string_hash(key) % BUCKETS];
    if (find_entry(*bucket, kind, key))
        return;
    Entry *volatile made = NULL;
    if (setjmp(memo->failure.boundary) == 0) {
        Entry entry = {*bucket, kind, arena_copy_string(&memo->arena, key), NULL};
        made = arena_copy(&memo->arena, &entry, sizeof entry);
        made->result = make(&memo->arena, context);
    }
    if (made)
        *bucket = made;
    size_t used = memo->arena.other_bytes;
    memo->room = used < memo->capacity ? memo->capacity - used : 0;
}

const void *memo_find_or_add(Memo *memo, MemoKind kind, String key, MemoMaker *make,
                             const void *context)
{
    const void *result = memo_find(memo, kind, key);
    if (result || memo->room == 0 || atomic_flag_test_and_set(&memo->lock))
        return result;
    add_entry(memo, kind, key, make, context);
    atomic_flag_clear(&memo->lock);
    return memo_find(memo, kind, key);
}
