/* Applies the rules, and gives them their means of building and of reading constants. */
#include "ir/fold.h"
#include "rewrite/combiner.h"

enum { DEEPEST = 6 };

/* clang-format off */
CombiningRule *const COMBINING_RULES[OPCODE_COUNT] = {
    [OP_ADD] = combine_add,
    [OP_SUB] = combine_subtract,
    [OP_MUL] = combine_multiply,
    [OP_UDIV] = combine_divide,
    [OP_SDIV] = combine_divide,
    [OP_UREM] = combine_remainder,
    [OP_SREM] = combine_remainder,
    [OP_SMIN] = combine_extremum,
    [OP_SMAX] = combine_extremum,
    [OP_UMIN] = combine_extremum,
    [OP_UMAX] = combine_extremum,
    [OP_UADD_OVERFLOW] = combine_overflow,
    [OP_USUB_OVERFLOW] = combine_overflow,
    [OP_UMUL_OVERFLOW] = combine_overflow,

    [OP_AND] = combine_and,
    [OP_OR] = combine_or,
    [OP_XOR] = combine_xor,
    [OP_SHL] = combine_shift,
    [OP_LSHR] = combine_shift,
    [OP_ASHR] = combine_shift,
    [OP_TRUNC] = combine_truncation,
    [OP_ZEXT] = combine_zero_extension,
    [OP_SEXT] = combine_sign_extension,

    [OP_ICMP] = combine_compare,
    [OP_SELECT] = combine_select,

    [OP_FADD] = combine_float_sum,
    [OP_FSUB] = combine_float_sum,
    [OP_FMUL] = combine_float_product,
    [OP_FDIV] = combine_float_quotient,
    [OP_FNEG] = combine_float_negation,
    [OP_FCMP] = combine_float_compare,
    [OP_FPTRUNC] = combine_float_truncation,
    [OP_FPEXT] = combine_float_extension,
    [OP_SITOFP] = combine_to_float,
    [OP_UITOFP] = combine_to_float,
    [OP_FPTOSI] = combine_to_integer,
    [OP_FPTOUI] = combine_to_integer,

    [OP_EXTRACT_ELEMENT] = combine_extract_element,
    [OP_INSERT_ELEMENT] = combine_insert_element,
    [OP_SHUFFLE] = combine_shuffle,
};
/* clang-format on */

/* The folder knows only scalars. */
OUT_OF_LINE static Value evaluate_lanes(Function *function, const Instruction *instruction)
{
    Value lanes[MOST_COMBINED_LANES];
    uint32_t count = type_lanes(instruction->type);
    if (count > MOST_COMBINED_LANES || !opcode_is(instruction->opcode, LANEWISE))
        return NO_VALUE;
    EACH(lane, count) {
        Instruction scalar = *instruction;
        scalar.type = type_element(scalar.type);
        EACH(index, OPCODE_INFO[scalar.opcode].operands) {
            scalar.operands[index] = constant_member(function, scalar.operands[index], lane);
            if (!scalar.operands[index])
                return NO_VALUE;
        }
        if (!(lanes[lane] = fold(function, &scalar)))
            return NO_VALUE;
    }
    return constant_composite(function, instruction->type, lanes, count);
}

static ALWAYS_INLINE Value apply_rules(Combiner *combiner, Instruction *instruction)
{
    Value better = NO_VALUE;
    if (may_fold(head_of(instruction), instruction->a, instruction->b)) {
        better = fold(combiner->function, instruction);
        if (!better && value_is_constant(instruction->a) && type_is_vector(instruction->type))
            better = evaluate_lanes(combiner->function, instruction);
    }
    if (!better && COMBINING_RULES[instruction->opcode] && combiner->depth < DEEPEST)
        better = COMBINING_RULES[instruction->opcode](combiner, instruction);
    return better ? better
                  : reuse_fields(combiner->builder, head_of(instruction), instruction->a,
                                 instruction->b, instruction->c);
}

Value build_combined(Builder *builder, Instruction *instruction, uint32_t modes)
{
    return apply_rules(&(Combiner){builder, builder->function, builder->body, 0, modes},
                       instruction);
}

Value combine(Combiner *combiner, Instruction instruction)
{
    combiner->depth++;
    Value value = apply_rules(combiner, &instruction);
    combiner->depth--;
    return value;
}

Value combined_with_flags(Combiner *combiner, Opcode opcode, uint16_t flags, Value a, Value b)
{
    return combine(combiner, (Instruction){.opcode = (uint8_t)opcode,
                                           .flags = flags,
                                           .type = type_of(combiner->body, a),
                                           .a = a,
                                           .b = b});
}

Value combined_binary(Combiner *combiner, Opcode opcode, Value a, Value b)
{
    return combined_with_flags(combiner, opcode, 0, a, b);
}

Value combined_unary(Combiner *combiner, Opcode opcode, Type type, Value a)
{
    return combine(combiner, (Instruction){.opcode = (uint8_t)opcode, .type = type, .a = a});
}

Value combined_comparison(Combiner *combiner, uint32_t predicate, Value a, Value b)
{
    return combine(combiner, compare_instruction(combiner->body, predicate, a, b));
}

Value combined_choice(Combiner *combiner, Value condition, Value if_true, Value if_false)
{
    return combine(combiner, (Instruction){.opcode = OP_SELECT,
                                           .type = type_of(combiner->body, if_true),
                                           .operands = {condition, if_true, if_false}});
}

Value combined_negation(Combiner *combiner, Value value)
{
    return combined_binary(combiner, OP_SUB, number(combiner, type_of(combiner->body, value), 0),
                           value);
}

Value combined_not(Combiner *combiner, Value value)
{
    return combined_binary(combiner, OP_XOR, value,
                           number(combiner, type_of(combiner->body, value), -1));
}

Value combined_resize(Combiner *combiner, Opcode extension, Type type, Value value)
{
    Type from = type_of(combiner->body, value);
    if (from == type)
        return value;
    bool narrows = type_element_bits(type) < type_element_bits(from);
    return combined_unary(combiner, narrows ? OP_TRUNC : extension, type, value);
}

Value uniform_lane(const Combiner *combiner, Value constant)
{
    const Instruction *whole = at(combiner->body, constant);
    if (whole->opcode == OP_CONSTANT)
        return constant;
    if (!type_is_vector(whole->type) || (whole->opcode != OP_ZERO && whole->opcode != OP_COMPOSITE))
        return NO_VALUE;
    Values lanes = operands_of(combiner->body, whole);
    EACH(lane, lanes.count)
        if (lanes.items[lane] != lanes.items[0])
            return NO_VALUE;
    Value first = constant_member(combiner->function, constant, 0);
    return is_a(combiner, first, OP_CONSTANT) ? first : NO_VALUE;
}

bool read_number(const Combiner *combiner, Value value, int64_t *result)
{
    Value lane = value_is_constant(value) ? uniform_lane(combiner, value) : NO_VALUE;
    Type type = type_of(combiner->body, lane);
    if (!type_is_integer(type))
        return false;
    if (!constant_is_wide(type)) {
        *result = sign_extend(constant_payload(at(combiner->body, lane)), type_integer_bits(type));
        return true;
    }
    *result = (int64_t)constant_word_at(combiner->body, lane, 0);
    return number(combiner, type, *result) == lane;
}

bool read_power_of_two(const Combiner *combiner, Value value, uint32_t *exponent)
{
    Value lane = value_is_constant(value) ? uniform_lane(combiner, value) : NO_VALUE;
    return lane && constant_read_power_of_two(combiner->body, lane, exponent);
}

bool numbers_compare(const Combiner *combiner, uint32_t predicate, Value a, Value b)
{
    a = uniform_lane(combiner, a);
    b = uniform_lane(combiner, b);
    if (!a || !b)
        return false;
    Instruction test = compare_instruction(combiner->body, predicate, a, b);
    Value truth = evaluate(combiner->function, &test);
    return truth && !constant_is_zero(combiner->body, truth);
}
