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

/* The flag under which an operation commutes with OP_SEXT or OP_ZEXT. */
static inline uint16_t no_wrap_flag(Opcode extension)
{
    return extension == OP_SEXT ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP;
}

/* Whether its flags show that extending the result is the same as extending the operands. An OP_OR
 * must also be an addition. */
static inline bool commutes_with(const Instruction *operation, Opcode extension)
{
    if (operation->opcode == OP_OR)
        return operation->flags & DISJOINT;
    return extension == OP_NONE || (operation->flags & no_wrap_flag(extension));
}

/* The extension that a cast amounts to. Where either will do it is OP_SEXT, since more operations
 * have nsw than nuw. */
static inline Opcode extension_of(const Instruction *cast)
{
    return cast->flags & NON_NEGATIVE ? OP_SEXT : (Opcode)cast->opcode;
}

/* Adds a pointer to the sum, and makes its base the sum's. */
void linear_add_pointer(LinearAddress *sum, const Body *body, Value pointer);

/* The terms that one is the sum of; none if it cannot be taken apart. */
uint32_t split_term(const Body *body, Term term, Term parts[2]);

/* Adds a term, taken apart as far as no wrap forbids. */
void linear_add_index(LinearAddress *sum, const Body *body, Term term);

/* Takes away the offset and the terms of another. */
void linear_subtract(LinearAddress *sum, const LinearAddress *other);

typedef struct {
    Term term; /* which may have no index */
    uint64_t offset;
} Distance;

/* Whether one 64-bit pointer is a constant and a multiple of a 32-bit index away from another,
 * wherever neither is poison. Sums are taken apart no further than it takes to cancel the rest. */
bool linear_distance(const Body *body, Value from, Value to, Distance *distance);

bool linear_equal(const LinearAddress *a, const LinearAddress *b);

/* Whether the machine takes two words for it. ptxas computes an address in a small space in one. */
bool is_wide_pointer(const Analyses *analyses, Type type);

static inline Value without_constant_offset(const Body *body, Value pointer)
{
    const Instruction *sum = at(body, pointer);
    return sum->opcode == OP_PTRADD && value_is_constant(sum->b) ? sum->a : pointer;
}

static inline bool linear_is_known(const LinearAddress *sum)
{
    return sum->count <= MOST_TERMS;
}

#endif
