/* Builds, in a loop's preheader, how far the loop will go and how its values move. */
#ifndef PTXC_REWRITE_TURNS_H
#define PTXC_REWRITE_TURNS_H

#include "analysis/induction.h"
#include "analysis/linear_address.h"
#include "analysis/ranges.h"
#include "rewrite/rewriter.h"

/* An integer as it is; a pointer as its address. */
Value build_as_integer(Builder *builder, Value value);

/* An integer or a pointer plus an integer of its width. */
Value build_sum(Builder *builder, Value value, Value addend);

/* An integer or a pointer plus `count` times the stride. `count` has any width, and no sign. */
Value build_advanced(Builder *builder, Value value, Value count, int64_t stride);

/* An integer or a pointer plus a number. */
Value build_plus(Builder *builder, Value value, int64_t addend);

/* A new pointer plus a distance, whose index is an old value. */
Value build_at_distance(Rewriter *rewriter, Value pointer, Distance distance);

/* In the new body: a value on the first turn, and what each turn adds to it. */
typedef struct {
    Value start, step;
} Line;

/* Of an old value that is a linear function of the loop's counters, and is extended to 64 bits
 * unless `extension` is OP_NONE. All is computed in the width of the result, so it is right on any
 * turn in which the value is not poison. */
Line build_line(Rewriter *rewriter, LoopId id, Value value, Opcode extension);

/* How often the test lets the loop go on, which is one less than its turns. The test must have a
 * trip count, and the header's phis must be mapped to their initial values. `is_guarded` says that
 * the counter's phi passes the test on entry. */
Value build_back_edge_count(Rewriter *rewriter, const ExitTest *test, bool is_guarded);

/* Whether the start of the counter's phi passes the test, by the ranges in the loop's header. */
bool is_guarded_test(const Ranges *ranges, const ExitTest *test, Value start);

/* By loop: whether it is chosen, and the test at its latch is a guarded ordering. */
const bool *find_guarded_loops(Analyses *analyses, const bool *is_chosen);

#endif
