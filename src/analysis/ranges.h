/* Value ranges: what is known of integers at a point of a function, from how they are computed and from the
 * branches taken to get there. */
#ifndef PTXC_ANALYSIS_RANGES_H
#define PTXC_ANALYSIS_RANGES_H

#include "analysis/analyses.h"

/* As a signed number. Anything but an integer of at most 64 bits has the widest range. */
typedef struct {
    int64_t low, high;
} Range;

/* That `a` compares so with `b`; with no `b`, that the truth value `a` is `predicate`. */
typedef struct {
    Value a, b;
    uint32_t predicate;
    BlockId block; /* it holds in those that this one dominates */
} Relation;

typedef struct {
    const Body *body;
    const BlockId *blocks; /* of the values */
    Arena *scratch;
    ARRAY(Relation) relations;
} Ranges;

Ranges ranges_start(Analyses *analyses);

/* Blocks are entered in order. */
void ranges_enter(Ranges *ranges, BlockId block);

Range range_of(const Ranges *ranges, Value value);

typedef enum { KNOWN_FALSE, KNOWN_TRUE, NOT_KNOWN } Truth;

Truth truth_of(const Ranges *ranges, Value condition);

#endif
