/* Escape analysis: follows pointers from the allocas and arguments that they are offsets of. */
#ifndef PTXC_ANALYSIS_ESCAPE_H
#define PTXC_ANALYSIS_ESCAPE_H

#include "analysis/analyses.h"

enum { UNKNOWN_OFFSET = INT32_MIN };

typedef struct {
    Value root; /* NO_VALUE for any value that is not derived from one */
    int32_t offset;
} Derivation;

/* What is done with the memory behind a root, other than plain reads at constant offsets. */
enum {
    USAGE_WRITTEN = 1 << 0,
    USAGE_INDEXED = 1 << 1,  /* accessed at an offset, or for a length, that is not constant */
    USAGE_COMPARED = 1 << 2, /* its address is, with null */
    USAGE_ESCAPES = 1 << 3,  /* anything else, volatile and atomic accesses included */
    /* Its address is chosen by a select or a phi, which for an alloca is an escape too. For an
     * argument, what is done through the choice counts, and so does a comparison with another. */
    USAGE_CHOSEN = 1 << 4,
};

typedef struct {
    Value value;
    BlockId block;
} Site;

/* In scratch memory. The arrays are by value. */
struct PointerTrace {
    Derivation *derivations;
    uint8_t *usages;
    Indices roots;
    Indices choices; /* of arguments only: a select or phi, then a pointer that it may choose */
    ARRAY(Site) accesses; /* loads, stores, copies, fills and lifetime markers, in block order */
};

/* Only live instructions count. */
const PointerTrace *trace_allocas(Analyses *analyses);

const PointerTrace *trace_by_value_arguments(Analyses *analyses);

static inline Derivation derivation_of(const PointerTrace *trace, Value value)
{
    return trace->derivations[value_index(value)];
}

#endif
