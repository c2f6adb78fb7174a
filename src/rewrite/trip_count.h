/* Counts a loop's turns by evaluating its exit test, turn after turn, with the folder. That needs
 * no formula, so it also covers shifts, walks over constant tables and the like. */
#ifndef PTXC_REWRITE_TRIP_COUNT_H
#define PTXC_REWRITE_TRIP_COUNT_H

#include "analysis/loops.h"
#include "analysis/ranges.h"

/* The loop leaves by `exit` when it reaches that test for the `count`th time, unless it has left
 * another way before. */
typedef struct {
    const Edge *exit;
    uint32_t count; /* 0 if it is not known, or is more than was asked for */
    /* Every turn must keep its test: the loop may leave by it earlier, or, unless it is unrolled
     * fully and so folded, later. */
    bool is_bound;
} TripCount;

/* Whether the first run of one of the loop's tests can be evaluated. If not, it has no count. */
bool has_countable_exit(Function *function, Analyses *analyses, LoopId id);

/* Each instruction that is evaluated takes one from the budget. */
TripCount count_trips(Function *function, Analyses *analyses, LoopId id, uint32_t most,
                      int64_t *budget);

/* From the ranges of a counter's start and bound, as in `for (i = tid; i < 256; i += 128)`: the
 * count is only a bound, unless both are known exactly. */
TripCount bound_trips(const Ranges *ranges, LoopId id, uint32_t most);

#endif
