/* A pointer as a linear function of its indices, so that `a[i]` and `a[i + 1]` can be compared. */
#ifndef PTXC_ANALYSIS_LINEAR_ADDRESS_H
#define PTXC_ANALYSIS_LINEAR_ADDRESS_H

#include "analysis/objects.h"

enum { MOST_TERMS = 6 };

typedef struct {
    Value index;
    uint8_t extension; /* to the width of the address: OP_SEXT, OP_ZEXT or OP_NONE */
    uint64_t scale;
} Term;

/* The base plus the offset and each term, modulo the width of the address. */
typedef struct {
    uint32_t base;  /* a value; or SYMBOL_BASE and a symbol */
    uint32_t count; /* above MOST_TERMS if there were too many; then the rest means nothing */
    uint64_t offset;
    Term terms[MOST_TERMS]; /* no two have the same index and extension, and no scale is zero */
} LinearAddress;

static inline void linear_start(LinearAddress *sum, uint64_t offset)
{
    sum->base = NO_VALUE;
    sum->count = 0;
    sum->offset = offset;
}

/* Adds a pointer to the sum, and makes its base the sum's. */
void linear_add_pointer(LinearAddress *sum, const Body *body, Value pointer);

/* Adds a term, taken apart as far as no wrap forbids. */
void linear_add_index(LinearAddress *sum, const Body *body, Term term);

/* Takes away the offset and the terms of another. */
void linear_subtract(LinearAddress *sum, const LinearAddress *other);

bool linear_equal(const LinearAddress *a, const LinearAddress *b);

static inline bool linear_is_known(const LinearAddress *sum)
{
    return sum->count <= MOST_TERMS;
}

#endif
