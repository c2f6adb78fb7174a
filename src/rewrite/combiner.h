/* What the rules of instruction combining share.
 *
 * A rule does not know how often an operand is used, so its result must be no worse even if every
 * operand lives on. It sees constants on the right, and operands that have been combined already.
 * What it builds has no flags unless it says why they hold. */
#ifndef PTXC_REWRITE_COMBINER_H
#define PTXC_REWRITE_COMBINER_H

#include "rewrite/combine.h"

enum { MOST_COMBINED_LANES = 32 };

struct Combiner {
    Builder *builder;
    Function *function;
    const Body *body;
    uint32_t depth; /* of rules that are waiting for this one */
    uint32_t modes; /* the target's */
};

CombiningRule combine_add, combine_subtract, combine_multiply, combine_divide, combine_remainder,
    combine_extremum, combine_overflow;
CombiningRule combine_and, combine_or, combine_xor, combine_shift, combine_truncation,
    combine_zero_extension, combine_sign_extension;
CombiningRule combine_compare, combine_select;
CombiningRule combine_float_sum, combine_float_product, combine_float_quotient,
    combine_float_negation, combine_float_compare, combine_float_truncation,
    combine_float_extension, combine_to_float, combine_to_integer;
CombiningRule combine_extract_element, combine_insert_element, combine_shuffle;

/* Two shifts in opposite directions, joined by an operation that acts as `or` on separate bits. */
CombiningRule combine_funnel_shift;

/* An operation on constants and a choice of two constants is a choice of two results. */
CombiningRule combine_through_select;

Value combine(Combiner *combiner, Instruction instruction);

/* A copy, since building moves the original. */
static inline Instruction definition(const Combiner *combiner, Value value)
{
    return *at(combiner->body, value);
}

static inline bool is_a(const Combiner *combiner, Value value, Opcode opcode)
{
    return opcode_of(combiner->body, value) == opcode;
}

static inline bool is_extension(Opcode opcode)
{
    return opcode == OP_ZEXT || opcode == OP_SEXT;
}

static inline bool is_extremum(Opcode opcode)
{
    return opcode == OP_SMIN || opcode == OP_SMAX || opcode == OP_UMIN || opcode == OP_UMAX;
}

/* Whether a minimum or maximum with a constant compares with a constant `bound` as its other
 * operand does. */
bool ignores_limit(const Combiner *combiner, uint32_t predicate, const Instruction *extremum,
                   Value bound);

/* The operand of a binary instruction that is not `known`; NO_VALUE if neither is. */
static inline Value other_operand(const Instruction *instruction, Value known)
{
    return instruction->a == known   ? instruction->b
           : instruction->b == known ? instruction->a
                                     : NO_VALUE;
}

/* Each of these builds one instruction through `combine`. */
Value combined_with_flags(Combiner *combiner, Opcode opcode, uint16_t flags, Value a, Value b);
Value combined_binary(Combiner *combiner, Opcode opcode, Value a, Value b);
Value combined_unary(Combiner *combiner, Opcode opcode, Type type, Value a);
Value combined_comparison(Combiner *combiner, uint32_t predicate, Value a, Value b);
Value combined_choice(Combiner *combiner, Value condition, Value if_true, Value if_false);
Value combined_negation(Combiner *combiner, Value value);
Value combined_not(Combiner *combiner, Value value);

/* Truncates, or extends by `extension`, or does nothing, to reach the type. */
Value combined_resize(Combiner *combiner, Opcode extension, Type type, Value value);

static inline Value number(const Combiner *combiner, Type type, int64_t value)
{
    return constant_signed(combiner->function, type, value);
}

/* The rest is for constants of any width, and for vectors with the same one in every lane. */

/* That OP_CONSTANT, or NO_VALUE. */
Value uniform_lane(const Combiner *combiner, Value constant);

static inline bool is_number(const Combiner *combiner, Value value)
{
    return value_is_constant(value) &&
           (is_a(combiner, value, OP_CONSTANT) || uniform_lane(combiner, value));
}

/* Whether it is an integer that, read with its sign, fits in 64 bits; and if so which. */
bool read_number(const Combiner *combiner, Value value, int64_t *result);

static inline bool equals_number(const Combiner *combiner, Value value, int64_t wanted)
{
    int64_t found;
    return value_is_constant(value) && read_number(combiner, value, &found) && found == wanted;
}

/* Whether it has exactly one bit set, and if so which. */
bool read_power_of_two(const Combiner *combiner, Value value, uint32_t *exponent);

/* Whether a comparison of two such constants is true. */
bool numbers_compare(const Combiner *combiner, uint32_t predicate, Value a, Value b);

#endif
