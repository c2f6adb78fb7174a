/* A table of results that outlives a compile, and that any number of threads share. An entry never
 * changes or leaves. Nothing waits for it or fails because of it: a caller that gets no result
 * works that out for itself. */
#ifndef PTXC_BASE_MEMO_H
#define PTXC_BASE_MEMO_H

#include "base/arena.h"

typedef struct Memo Memo;

/* Each kind has keys of its own. */
typedef enum { MEMO_SPEC, MEMO_LIBRARY, MEMO_OUTLINE, MEMO_BODY_SCAN, MEMO_CALLEE } MemoKind;

#define KEY_OF(object) ((String){(const char *)&(object), sizeof(object)})

/* Makes a result in the memo's arena, through which it may fail. */
typedef const void *MemoMaker(Arena *arena, const void *context);

/* It takes no more entries once they fill `capacity` bytes. NULL if memory runs out. */
Memo *memo_create(size_t capacity);
void memo_destroy(Memo *memo);

/* The bytes that are left of its capacity. */
size_t memo_room(const Memo *memo);

/* NULL if the key has no result. */
const void *memo_find(const Memo *memo, MemoKind kind, String key);

/* The same, but calls `make` if the key is new, there is room, and no other thread is adding. */
const void *memo_find_or_add(Memo *memo, MemoKind kind, String key, MemoMaker *make,
                             const void *context);

#endif
