#include "rewrite/combine.h"

/* A choice of truth values is logic, and a choice between the operands of a comparison is their
 * minimum or maximum. */
static Value combine_select(Builder *builder, Instruction select)
{
    const Body *body = builder->body;
    Instruction test = *at(body, select.a);
    uint64_t if_true, if_false;
    if (select.type == TYPE_I1 && constant_read(body, select.c, &if_false)) {
        Value condition = build_binary(builder, OP_XOR, select.a, select.c);
        return build_binary(builder, if_false ? OP_OR : OP_AND, condition, select.b);
    }
    if (select.type == TYPE_I1 && constant_read(body, select.b, &if_true)) {
        Value condition = build_binary(builder, OP_XOR, select.a,
                                       constant_bits(builder->function, TYPE_I1, !if_true));
        return build_binary(builder, if_true ? OP_OR : OP_AND, condition, select.c);
    }
    bool is_ordering =
        test.opcode == OP_ICMP && !(test.detail & IF_LESS) != !(test.detail & IF_GREATER);
    bool picks_operand =
        (select.b == test.a && select.c == test.b) || (select.b == test.b && select.c == test.a);
    if (!is_ordering || !picks_operand || !type_is_integer(select.type))
        return build(builder, select);
    bool is_minimum = ((test.detail & IF_LESS) != 0) == (select.b == test.a);
    Opcode opcode = test.detail & AS_SIGNED ? (is_minimum ? OP_SMIN : OP_SMAX)
                                            : (is_minimum ? OP_UMIN : OP_UMAX);
    return build_binary(builder, opcode, select.b, select.c);
}

/* An operation on a choice of two constants is a choice of two results. */
static Value build_through_select(Builder *builder, Instruction instruction)
{
    Instruction select = *at(builder->body, instruction.a);
    if (select.opcode != OP_SELECT || opcode_of(builder->body, select.b) != OP_CONSTANT ||
        opcode_of(builder->body, select.c) != OP_CONSTANT ||
        (instruction.opcode == OP_ICMP && opcode_of(builder->body, instruction.b) != OP_CONSTANT))
        return build(builder, instruction);
    select.type = instruction.type;
    select.flags = 0;
    EACH(way, 2) {
        instruction.a = select.operands[1 + way];
        select.operands[1 + way] = build(builder, instruction);
    }
    return combine_select(builder, select);
}

/* An extension compared with another of its kind, or with a constant that fits, need not be made.
 */
static Value combine_compare(Builder *builder, Instruction compare)
{
    const Body *body = builder->body;
    Instruction a = *at(body, compare.a);
    if (a.opcode != OP_ZEXT && a.opcode != OP_SEXT)
        return build_through_select(builder, compare);
    Type narrow = type_of(body, a.a);
    Value b = NO_VALUE;
    if (opcode_of(body, compare.b) == a.opcode && type_of(body, at(body, compare.b)->a) == narrow) {
        b = at(body, compare.b)->a;
    } else if (opcode_of(body, compare.b) == OP_CONSTANT && !constant_is_wide(a.type)) {
        b = build_unary(builder, OP_TRUNC, narrow, compare.b);
        b = build_unary(builder, a.opcode, a.type, b) == compare.b ? b : NO_VALUE;
    }
    if (!b || (type_element_bits(narrow) != 16 && type_element_bits(narrow) != 32))
        return build(builder, compare);
    uint32_t predicate = a.opcode == OP_ZEXT ? compare.detail & PREDICATE_ORDERED : compare.detail;
    return build(builder, compare_instruction(body, predicate, a.a, b));
}

/* Two shifts of one value, in opposite directions, that together keep every bit. */
static Value combine_or(Builder *builder, Instruction join)
{
    const Body *body = builder->body;
    bool is_left_first = opcode_of(body, join.a) == OP_SHL;
    const Instruction *left = at(body, is_left_first ? join.a : join.b);
    const Instruction *right = at(body, is_left_first ? join.b : join.a);
    uint64_t up, down;
    if (left->opcode == OP_SHL && right->opcode == OP_LSHR && left->a == right->a &&
        (join.type == TYPE_I32 || join.type == TYPE_I64) && constant_read(body, left->b, &up) &&
        constant_read(body, right->b, &down) && up + down == type_bits(join.type))
        join = (Instruction){
            .opcode = OP_FSHL, .type = join.type, .a = left->a, .b = left->a, .c = left->b};
    return build(builder, join);
}

/* Where the quotient has been computed already, the remainder is a multiplication away. */
static Value combine_remainder(Builder *builder, Instruction remainder)
{
    uint32_t count = builder->body->instructions.count;
    Value quotient = build_binary(builder, remainder.opcode == OP_UREM ? OP_UDIV : OP_SDIV,
                                  remainder.a, remainder.b);
    if (quotient >= count || value_is_constant(remainder.b))
        return build(builder, remainder);
    return build_binary(builder, OP_SUB, remainder.a,
                        build_binary(builder, OP_MUL, quotient, remainder.b));
}

const Combiner COMBINERS[OPCODE_COUNT] = {
    [OP_OR] = combine_or,
    [OP_UREM] = combine_remainder,
    [OP_SREM] = combine_remainder,
    [OP_TRUNC] = build_through_select,
    [OP_ZEXT] = build_through_select,
    [OP_SEXT] = build_through_select,
    [OP_ICMP] = combine_compare,
    [OP_SELECT] = combine_select,
};
