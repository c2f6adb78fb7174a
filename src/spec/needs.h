/* Conditions on the GPU and version, and on an instruction's flags and modes. */
#ifndef PTXC_SPEC_NEEDS_H
#define PTXC_SPEC_NEEDS_H

#include "spec/loader.h"

/* NULL needs nothing. */
Needs needs_read(Loader *loader, const Tree *tree);

Needs needs_both(Loader *loader, const Tree *place, Needs a, Needs b);

/* Whether whatever meets `a` also meets `b`. */
bool needs_imply(const Loader *loader, Needs a, Needs b);

/* Intersection and union. */
void requirement_narrow(Requirement *requirement, Requirement other);
void requirement_widen(Requirement *requirement, Requirement other);

bool requirement_is_impossible(Requirement requirement);

/* Where the type has a register class. */
Requirement requirement_of_type(const Loader *loader, uint32_t type_index, bool counts_restricted);

uint32_t needs_gpu(const Loader *loader, const Tree *name);

/* From the keys `when` and `unless` of a mapping. */
Condition condition_read(Loader *loader, const Tree *mapping);

static inline bool condition_implies(Condition a, Condition b)
{
    return (b.when & ~a.when) == 0 && (b.unless & ~a.unless) == 0;
}

#endif
