/* Live ranges of the registers that copies join: phis, their arguments, and the tied operands of
 * inline assembly. */
#ifndef PTXC_SELECT_LIVE_RANGES_H
#define PTXC_SELECT_LIVE_RANGES_H

#include "ir/selection.h"
#include "spec/spec.h"

/* The program points from `start` to `end`, both included, at which a register holds `content`. */
typedef struct {
    uint32_t start, end;
    Operand content; /* NO_VALUE where it may be either of two values */
    uint32_t next;   /* the segment before it in the same range; 0 for none */
} Segment;

/* A virtual register: an SSA value, or the inlet of a phi. */
typedef struct {
    Value value;       /* for an inlet, its phi */
    uint32_t segments; /* its live range, the last segment first */
    bool is_inlet;
    bool is_live_elsewhere; /* read outside the block that defines it */
} Variable;

typedef struct {
    uint32_t to, from; /* variables */
} Copy;

/* In scratch memory. Item 0 of `variables` and of `segments` stands for none. A phi's inlet, if it
 * needs one, is the variable after the phi's own. */
typedef struct {
    ARRAY(Variable) variables;
    ARRAY(Segment) segments;
    ARRAY(Copy) hot_copies;  /* on back edges, and into inline assembly */
    ARRAY(Copy) cold_copies; /* on the other edges */
    int64_t budget; /* the steps left; a range that it did not cover is the whole function */
} LiveRanges;

/* Also clears `own_class` in each statement that defines one of the variables. */
LiveRanges find_live_ranges(const Function *function, const Spec *spec, Selection *selection);

#endif
