/* What the parts of the range analysis share. A `depth` is how many more operands a walk may
 * follow. */
#ifndef PTXC_ANALYSIS_RANGE_WALK_H
#define PTXC_ANALYSIS_RANGE_WALK_H

#include "analysis/ranges.h"

enum { NEAREST_RELATIONS = 4 }; /* of one value */

#define EACH_RELATION(relation, ranges, value)                                                    \
    for (uint32_t link = (ranges)->states[value_index(value)].relation, left = NEAREST_RELATIONS; \
         link && left--; link = (ranges)->relations.items[link - 1].earlier)                      \
        for (const Relation *relation = &(ranges)->relations.items[link - 1]; relation;           \
             relation = NULL)

/* What a condition, if it is a comparison of the value, says of it. No `b` if nothing. */
Relation relation_in(const Body *body, Value condition, bool is_true, Value value);
Relation relation_on_edge(const Body *body, const Edge *edge, Value value);

/* The same, for a loop's back edge or one of the last tests on the way to it. */
Relation relation_before_turn(const Body *body, const Edge *back, Value value);

Range range_at(const Ranges *ranges, Value value, uint32_t depth);
Range range_given(const Ranges *ranges, Value value, Relation relation, uint32_t depth);
Range range_of_bits(const Body *body, Value value);
Range range_of_phi(const Ranges *ranges, Value phi, uint32_t depth);

/* Whether the sum takes a constant off a number that, without a sign, is known to be no less. */
bool steps_down_safely(const Ranges *ranges, const Instruction *sum);

uint32_t outcomes_at(const Ranges *ranges, Value a, Value b, uint32_t sign, uint32_t depth);
Truth truth_at(const Ranges *ranges, Value condition, uint32_t depth);

#endif
