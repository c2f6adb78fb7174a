/* Lowers getelementptr to a pointer plus byte offsets. */
#ifndef PTXC_READ_GEP_H
#define PTXC_READ_GEP_H

#include "read/reader.h"

/* `flags` are IN_BOUNDS for inbounds, NO_SIGNED_WRAP for that or nusw, and NO_UNSIGNED_WRAP for
 * nuw. */
Value make_gep(Reader *reader, uint16_t flags, Type type, Value base, const Value *indices,
               uint32_t count);

/* The same, for a syntax that takes the indices one at a time. */
typedef struct {
    Reader *reader;
    Value pointer;
    Type pointer_type;
    Type type; /* the type that the indices so far select */
    uint16_t flags;
    bool is_inside; /* past the first index, which steps over whole elements */
    uint64_t bytes; /* the sum of the constant offsets */
} GepWalk;

void gep_start(GepWalk *walk, Reader *reader, uint16_t flags, Type type, Value base,
               Type base_type);
void gep_index_by_value(GepWalk *walk, Value index, Type type);

/* By an index that is a known scalar, sign-extended. */
void gep_index_by_number(GepWalk *walk, uint64_t index);
Value gep_finish(GepWalk *walk);

#endif
