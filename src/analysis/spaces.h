/* Address space inference: finds the generic pointers that always point into one space. */
#ifndef PTXC_ANALYSIS_SPACES_H
#define PTXC_ANALYSIS_SPACES_H

#include "analysis/analyses.h"

/* The dataflow fact of a pointer: its space, and what else decides how it may be accessed. */
typedef struct {
    uint8_t space;
    bool is_reached;     /* a pointer that is not undefined on every path; else the rest is zero */
    bool may_change : 1; /* the memory behind it, while the kernel runs */
    bool is_given : 1;   /* a kernel's argument or a part of one, or one whose callers agree */
    bool may_be_out_of_bounds : 1; /* and so outside its space's generic window */
    bool is_inferred;              /* its type is generic and its space is not */
} SpaceFact;

/* In scratch memory. */
typedef struct {
    SpaceFact *of_instructions;
    SpaceFact *of_constants; /* those that there were */
} SpaceFacts;

/* Whether the target names all of the spaces that pointers are inferred to be in. */
static inline bool has_inferable_spaces(const Target *target)
{
    return target_space(target, SPACE_GLOBAL) != NO_SPACE &&
           target_space(target, SPACE_LOCAL) != NO_SPACE &&
           target_space(target, SPACE_PARAMETER) != NO_SPACE;
}

/* A by-value argument is taken to lie in the parameter space, unless it is copied late. */
SpaceFacts infer_spaces(Analyses *analyses);

/* The same while a by-value argument may still be written, so that its place is unknown. */
SpaceFacts infer_spaces_early(Analyses *analyses);

/* Whether it is an intrinsic that says if its one pointer lies in some space. */
static inline bool is_space_test(const Target *target, const Instruction *call)
{
    return call->opcode == OP_TARGET && call->type == TYPE_I1 && call->b == 1 &&
           spec_intrinsic(target->spec, call->c)->tested_space != NO_SPACE;
}

/* False if the facts leave the test open. */
bool answer_space_test(const Analyses *analyses, const SpaceFacts *facts, const Instruction *test,
                       bool *answer);

/* For an OP_INTTOPTR of the whole integer of a pointer of its own type, that pointer; or NO_VALUE.
 */
Value round_trip_source(const Function *function, const Body *body, const Instruction *cast);

static inline const SpaceFact *fact_of(const SpaceFacts *facts, Value value)
{
    const SpaceFact *array =
        value_is_constant(value) ? facts->of_constants : facts->of_instructions;
    return &array[value & ~CONSTANT_BIT];
}

#endif
