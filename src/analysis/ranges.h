/* Value ranges: what is known of integers at a point of a function, from how they are computed and
 * from the branches taken to get there. A question is answered on demand, by a bounded walk back
 * through the operands, and what the walk finds is remembered while the same tests hold. */
#ifndef PTXC_ANALYSIS_RANGES_H
#define PTXC_ANALYSIS_RANGES_H

#include "analysis/analyses.h"
#include "analysis/interval.h"

/* That `a` compares so with `b`; with no `b`, that the truth value `a` is `predicate`. */
typedef struct {
    Value a, b;
    uint32_t predicate;
    BlockId block;    /* it holds in those that this one dominates */
    uint32_t earlier; /* of the same `a`, from 1 */
    uint32_t epoch;   /* before it held */
    bool is_untested; /* `b` may be poison, so it leads to no third value */
} Relation;

typedef struct {
    uint32_t relation; /* the newest of which it is `a`, from 1 */
    uint32_t stamp;    /* when its range was remembered: the epoch, plus the depth of that walk */
} RangeState;

typedef struct {
    Analyses *analyses;
    const Body *body;
    ARRAY(Relation) relations;   /* a stack, in the order of the dominator tree */
    RangeState *states;          /* by value */
    Range *remembered;           /* likewise */
    bool *has_assumed_slow_loop; /* that a 64-bit counter has no time to wrap */
    uint32_t epoch;              /* names the set of relations that hold */
    uint32_t last_epoch;
    BlockId next_block; /* for ranges_advance */
} Ranges;

Ranges ranges_start(Analyses *analyses);

/* Blocks are entered in order. */
void ranges_enter(Ranges *ranges, BlockId block);

/* For a pass that asks about few blocks, also in order: enters one, and those that dominate it. */
void ranges_advance(Ranges *ranges, BlockId block);

/* Anything but an integer of at most 64 bits has the widest range. */
Range range_of(const Ranges *ranges, Value value);

/* Which of IF_LESS, IF_EQUAL and IF_GREATER a comparison may find. `sign` is AS_SIGNED or 0. */
uint32_t possible_outcomes(const Ranges *ranges, Value a, Value b, uint32_t sign);

typedef enum { KNOWN_FALSE, KNOWN_TRUE, NOT_KNOWN } Truth;

Truth truth_of(const Ranges *ranges, Value condition);

#endif
