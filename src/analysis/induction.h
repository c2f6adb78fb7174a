/* Induction variables, which are start + step * turn in a loop, and the exit tests on them. */
#ifndef PTXC_ANALYSIS_INDUCTION_H
#define PTXC_ANALYSIS_INDUCTION_H

#include "analysis/loops.h"

/* An integer of at most 64 bits, or a pointer, that is `phi + offset`. The phi is the header's, and
 * each turn adds `step` to it. */
typedef struct {
    Value phi;      /* NO_VALUE if the value is no induction variable */
    Value step;     /* invariant in the loop */
    int64_t stride; /* the step as a number; 0 if that is not known */
    int64_t offset;
    bool has_stepped; /* it is also one step on, and the step is not known */
    /* NO_SIGNED_WRAP and NO_UNSIGNED_WRAP: the value is poison once it has wrapped so on its way
     * from the phi's start, upwards or downwards. */
    uint16_t flags;
} Induction;

Induction induction_of(Analyses *analyses, LoopId id, Value value);

/* The loop goes on while `counter`, extended if need be, compares so with `bound`. */
typedef struct {
    const Edge *exit; /* NULL if the block does not end in such a test */
    Value condition;
    Value tested;
    Induction counter; /* what `tested` is; its stride is known */
    Opcode extension;  /* OP_SEXT, OP_ZEXT or OP_NONE */
    uint32_t predicate;
    Value bound; /* invariant in the loop */
} ExitTest;

ExitTest find_exit_test(Analyses *analyses, LoopId id, BlockId block);

static inline bool is_ordering(const ExitTest *test)
{
    return test->predicate != PREDICATE_EQ && test->predicate != PREDICATE_NE;
}

/* Whether the counter moves towards the bound of an ordering. */
static inline bool approaches_bound(const ExitTest *test)
{
    return (test->predicate & PREDICATE_NE) == (test->counter.stride > 0 ? IF_LESS : IF_GREATER);
}

static inline uint64_t stride_size(const Induction *counter)
{
    return counter->stride < 0 ? -(uint64_t)counter->stride : (uint64_t)counter->stride;
}

/* How far past the bound of an ordering the counter can be when the test fails. */
static inline uint64_t overshoot(const ExitTest *test)
{
    return stride_size(&test->counter) - !(test->predicate & IF_EQUAL);
}

/* Whether the test is sure to fail before the counter has gone round, so that the turns up to then
 * follow from the distance to the bound. */
bool has_trip_count(const Body *body, const ExitTest *test);

/* The number that a constant, or a special register that the spec gives a value, stands for. */
bool read_known_number(const Analyses *analyses, Value value, int64_t *number);

#endif
