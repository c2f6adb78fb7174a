/* Cuts allocas into slices that can each live in one SSA value.
 *
 * The bytes of all the allocas that are cut up are numbered in one run. Any way of cutting is
 * right, since an access may span slices or touch a part of one; the cuts are chosen so that few
 * do. */
#ifndef PTXC_ANALYSIS_ALLOCA_SLICES_H
#define PTXC_ANALYSIS_ALLOCA_SLICES_H

#include "analysis/escape.h"

typedef struct {
    uint32_t start, size;
    Type type;
} Slice;

typedef struct {
    uint32_t start, size;
    uint32_t first_slice, slice_end;
} SlicedAlloca;

typedef struct {
    const PointerTrace *trace;
    SlicedAlloca **allocas; /* by value; NULL for one that stays in memory */
    ARRAY(Slice) slices;
    uint32_t *slice_of_byte; /* of those that some access touches */
} Slicing;

/* False if every alloca must stay in memory. */
bool slice_allocas(Slicing *slicing, Analyses *analyses);

static inline const SlicedAlloca *sliced_alloca(const Slicing *slicing, Value pointer)
{
    return slicing->allocas[derivation_of(slicing->trace, pointer).root];
}

/* The byte that a pointer into a sliced alloca points at. */
static inline uint32_t sliced_byte(const Slicing *slicing, Value pointer)
{
    return sliced_alloca(slicing, pointer)->start +
           (uint32_t)derivation_of(slicing->trace, pointer).offset;
}

/* Aggregates are accessed member by member, and so are vectors whose lanes fill registers. */
static inline bool is_accessed_by_member(Type type)
{
    if (!type_is_vector(type))
        return type_is_aggregate(type);
    return type_is_pointer(type) ||
           (type_element_bits(type) >= 32 && is_power_of_two(type_element_bits(type)));
}

#endif
