/* When SROA cuts up the home of a variable, each assignment to a slice becomes a binding. */
#ifndef PTXC_DEBUG_SLICES_H
#define PTXC_DEBUG_SLICES_H

#include "analysis/alloca_slices.h"

typedef struct SliceHomes SliceHomes;

/* Comes before the rewrite. NULL if no sliced alloca is a home. In scratch memory. */
SliceHomes *find_slice_homes(Function *function, const Slicing *slicing);

/* The slice has this new value, or with NO_VALUE none, from here on. */
void bind_slice(const SliceHomes *homes, uint32_t slice, Value value);

#endif
