/* Interval arithmetic on integers of at most 64 bits, read as signed numbers. */
#ifndef PTXC_ANALYSIS_INTERVAL_H
#define PTXC_ANALYSIS_INTERVAL_H

#include "ir/instruction.h"

/* Both ends are included. */
typedef struct {
    int64_t low, high;
} Range;

static inline Range whole_range(Type type)
{
    int64_t high = INT64_MAX >> (type_is_narrow_integer(type) ? 64 - type_integer_bits(type) : 0);
    return (Range){-high - 1, high};
}

static inline bool range_contains(Range outer, Range inner)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline Range range_union(Range a, Range b)
{
    return (Range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* Ranges that do not meet can only be those of code that never runs. */
static inline Range range_intersection(Range a, Range b)
{
    Range common = {a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
    return common.low <= common.high ? common : a;
}

/* The part of the range that can compare so with some number of the other. */
Range range_constrained(Range range, uint32_t predicate, Range other);

/* Which of IF_LESS, IF_EQUAL and IF_GREATER a comparison may find. `sign` is AS_SIGNED or 0. */
uint32_t range_outcomes(Range a, Range b, uint32_t sign);

/* Whether OP_ADD, OP_SUB or OP_MUL always gives an exact result within `allowed`. */
bool range_result_fits(Opcode opcode, Range a, Range b, Range allowed);

/* Of integer arithmetic, logic, a shift, a minimum or a maximum, given those of its operands. */
Range range_of_binary(const Instruction *instruction, Range a, Range b);

#endif
