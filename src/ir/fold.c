#include "ir/fold.h"

#include "ir/known_bits.h"

/* How far back a chain of insertions is followed. */
enum { LONGEST_CHAIN = 16 };

OUT_OF_LINE static Value refold(Function *function, Instruction *instruction, Opcode opcode,
                                Value a, Value b)
{
    *instruction =
        (Instruction){.opcode = (uint8_t)opcode, .type = instruction->type, .a = a, .b = b};
    return fold(function, instruction);
}

OUT_OF_LINE static Value refold_with(Function *function, Instruction *instruction, Opcode opcode,
                                     Value a, uint64_t b)
{
    Type type = type_without_pointers(function->types, instruction->type);
    return refold(function, instruction, opcode, a, constant_bits(function, type, b));
}

/* (x + inner) + outer. A promise not to wrap holds for the sum if both steps go forwards. */
OUT_OF_LINE static Value fold_offsets(Function *function, Instruction *instruction, uint64_t outer)
{
    const Body *body = &function->body;
    Instruction first = *at(body, instruction->a);
    uint64_t inner = 0;
    if (first.opcode != instruction->opcode || !constant_read(body, first.b, &inner))
        return NO_VALUE;
    Type type = type_of(body, first.b);
    bool is_forwards = ((inner | outer | (inner + outer)) >> (type_integer_bits(type) - 1)) == 0;
    instruction->flags &= is_forwards ? first.flags : first.flags & IN_BOUNDS;
    instruction->a = first.a;
    instruction->b = constant_bits(function, type, inner + outer);
    return fold(function, instruction);
}

OUT_OF_LINE static Value fold_bitwise(Function *function, Instruction *instruction, uint64_t b,
                                      uint64_t ones)
{
    const Body *body = &function->body;
    Opcode opcode = instruction->opcode;
    Instruction first = *at(body, instruction->a);
    uint64_t inner = 0;
    if (opcode == OP_AND) {
        uint64_t zeros = known_zeros(body, instruction->a);
        if ((b & ~zeros) == 0)
            return constant_zero(function, instruction->type);
        if (((b | zeros) & ones) == ones)
            return instruction->a;
    }
    if (opcode == OP_OR && b == ones)
        return instruction->b;
    if (opcode == OP_XOR && (first.opcode == OP_ICMP || first.opcode == OP_FCMP)) {
        *instruction = first;
        instruction->detail = (uint8_t)predicate_inverted(first.opcode, first.detail);
        return NO_VALUE;
    }
    if (first.opcode != opcode || !constant_read(body, first.b, &inner))
        return NO_VALUE;
    uint64_t both = opcode == OP_AND ? inner & b : opcode == OP_OR ? inner | b : inner ^ b;
    return refold_with(function, instruction, opcode, first.a, both);
}

OUT_OF_LINE static Value fold_shift(Function *function, Instruction *instruction, uint64_t amount)
{
    const Body *body = &function->body;
    uint32_t width = type_integer_bits(instruction->type);
    Instruction first = *at(body, instruction->a);
    uint64_t inner = 0;
    if (amount >= width)
        return constant_zero(function, instruction->type);
    if (first.opcode == instruction->opcode && constant_read(body, first.b, &inner) &&
        inner < width - amount)
        return refold_with(function, instruction, first.opcode, first.a, inner + amount);
    return NO_VALUE;
}

/* A scalar operation whose second operand is the constant `b`. */
OUT_OF_LINE static Value fold_with_constant(Function *function, Instruction *instruction,
                                            uint64_t b)
{
    Value a = instruction->a;
    uint64_t ones = low_mask(type_integer_bits(instruction->type));
    switch (instruction->opcode) {
    case OP_SUB: {
        /* Negating the minimum signed value wraps, so nsw is dropped for it. */
        uint16_t flags = b == ones / 2 + 1 ? 0 : instruction->flags & NO_SIGNED_WRAP;
        *instruction = (Instruction){.opcode = OP_ADD,
                                     .flags = flags,
                                     .type = instruction->type,
                                     .a = a,
                                     .b = constant_bits(function, instruction->type, 0 - b)};
        return fold(function, instruction);
    }
    case OP_MUL:
        if (b <= 1)
            return b == 0 ? instruction->b : a;
        if (is_power_of_two(b) && b <= ones / 2) {
            instruction->opcode = OP_SHL;
            instruction->b = constant_bits(function, instruction->type, trailing_zeros(b));
        }
        return NO_VALUE;
    case OP_UMUL_HIGH: return b <= 1 ? constant_zero(function, instruction->type) : NO_VALUE;
    case OP_SDIV: return b == 1 && ones > 1 ? a : NO_VALUE;
    case OP_UDIV:
        return is_power_of_two(b)
                   ? refold_with(function, instruction, OP_LSHR, a, trailing_zeros(b))
                   : NO_VALUE;
    case OP_UREM:
        return is_power_of_two(b) ? refold_with(function, instruction, OP_AND, a, b - 1) : NO_VALUE;
    case OP_AND: return fold_bitwise(function, instruction, b, ones);
    case OP_OR:
    case OP_XOR: return b == 0 ? a : fold_bitwise(function, instruction, b, ones);
    default: return b == 0 ? a : fold_shift(function, instruction, b);
    }
}

OUT_OF_LINE static Value fold_funnel_shift(Function *function, Instruction *instruction)
{
    if (!constant_is_zero(&function->body, instruction->c))
        return NO_VALUE;
    return instruction->opcode == OP_FSHL ? instruction->a : instruction->b;
}

static Value fold_arithmetic(Function *function, Instruction *instruction)
{
    uint64_t b = 0;
    if (constant_read(&function->body, instruction->b, &b))
        return fold_with_constant(function, instruction, b);
    if (instruction->a != instruction->b)
        return NO_VALUE;
    switch (instruction->opcode) {
    case OP_AND:
    case OP_OR: return instruction->a;
    case OP_SUB:
    case OP_XOR: return constant_zero(function, instruction->type);
    default: return NO_VALUE;
    }
}

OUT_OF_LINE static Value fold_integer_compare(Function *function, Instruction *instruction)
{
    const Body *body = &function->body;
    uint32_t predicate = instruction->detail;
    uint64_t b = 0;
    if (instruction->a == instruction->b)
        return constant_bits(function, instruction->type, (predicate & IF_EQUAL) != 0);
    if (!constant_read(body, instruction->b, &b) || b != 0)
        return NO_VALUE;
    if (predicate == PREDICATE_ULT || predicate == PREDICATE_UGE)
        return constant_bits(function, TYPE_I1, predicate == PREDICATE_UGE);
    if (predicate != PREDICATE_EQ && predicate != PREDICATE_NE)
        return NO_VALUE;
    /* A truth value, perhaps extended, against zero. */
    Value truth = instruction->a;
    if (opcode_of(body, truth) == OP_ZEXT || opcode_of(body, truth) == OP_SEXT)
        truth = at(body, truth)->a;
    if (type_of(body, truth) != TYPE_I1)
        return NO_VALUE;
    return refold_with(function, instruction, OP_XOR, truth, predicate == PREDICATE_EQ);
}

static Value fold_select(Function *function, Instruction *instruction)
{
    const Body *body = &function->body;
    uint64_t condition = 0;
    if (constant_read(body, instruction->a, &condition))
        return condition ? instruction->b : instruction->c;
    if (instruction->b == instruction->c)
        return instruction->b;
    Value other = opcode_of(body, instruction->c) == OP_UNDEF   ? instruction->b
                  : opcode_of(body, instruction->b) == OP_UNDEF ? instruction->c
                                                                : NO_VALUE;
    if (other == NO_VALUE || may_replace_undef(body, other))
        return other;
    return refold(function, instruction, OP_FREEZE, other, NO_VALUE);
}

OUT_OF_LINE static Value fold_resize(Function *function, Instruction *instruction)
{
    const Body *body = &function->body;
    Instruction first = *at(body, instruction->a);
    bool is_extension = first.opcode == OP_ZEXT || first.opcode == OP_SEXT;
    if (first.opcode == OP_UNDEF)
        return instruction->opcode == OP_TRUNC ? constant_undef(function, instruction->type)
                                               : constant_zero(function, instruction->type);
    if (type_is_vector(instruction->type) || (!is_extension && first.opcode != OP_TRUNC))
        return NO_VALUE;
    Type original = type_of(body, first.a);
    if (instruction->opcode == OP_TRUNC) {
        if (original == instruction->type)
            return first.a;
        bool narrows = type_integer_bits(instruction->type) < type_integer_bits(original);
        return refold(function, instruction, narrows ? OP_TRUNC : first.opcode, first.a, NO_VALUE);
    }
    if (first.opcode == OP_ZEXT || first.opcode == instruction->opcode)
        return refold(function, instruction, first.opcode, first.a, NO_VALUE);
    if (first.opcode == OP_TRUNC && original == instruction->type) {
        uint32_t needed = instruction->opcode == OP_ZEXT ? unsigned_width(body, first.a)
                                                         : signed_width(body, first.a);
        return needed <= type_bits(first.type) ? first.a : NO_VALUE;
    }
    return NO_VALUE;
}

OUT_OF_LINE static Value fold_bitcast(Function *function, Instruction *instruction)
{
    Instruction first = *at(&function->body, instruction->a);
    if (first.type == instruction->type)
        return instruction->a;
    if (first.opcode == OP_UNDEF)
        return constant_undef(function, instruction->type);
    if (constant_is_zero(&function->body, instruction->a))
        return constant_zero(function, instruction->type);
    if (first.opcode == OP_BITCAST)
        return refold(function, instruction, OP_BITCAST, first.a, NO_VALUE);
    return NO_VALUE;
}

/* A cast that undoes `inverse` gives back the original, unless that lost bits on the way. */
OUT_OF_LINE static Value fold_round_trip(Function *function, Instruction *instruction,
                                         Opcode inverse)
{
    const Instruction *first = at(&function->body, instruction->a);
    /* A pointer that is made from an integer may reach any object, not just the original's. */
    if (inverse == OP_PTRTOINT && !(instruction->flags & first->flags & KEEPS_PROVENANCE))
        return NO_VALUE;
    if (first->opcode != inverse || type_of(&function->body, first->a) != instruction->type)
        return NO_VALUE;
    uint32_t between = type_bits(type_without_pointers(function->types, first->type));
    bool is_whole = between >= type_bits(type_without_pointers(function->types, instruction->type));
    return is_whole ? first->a : NO_VALUE;
}

OUT_OF_LINE static Value fold_extract(Function *function, Instruction *instruction)
{
    const Body *body = &function->body;
    bool is_lane = instruction->opcode == OP_EXTRACT_ELEMENT;
    uint64_t index = instruction->b;
    if (is_lane && !constant_read_small(body, instruction->b, &index))
        return NO_VALUE;
    if (is_lane && index >= type_lanes(type_of(body, instruction->a)))
        return constant_undef(function, instruction->type);
    EACH(step, LONGEST_CHAIN) {
        const Instruction *whole = at(body, instruction->a);
        uint64_t inserted = whole->c;
        if (value_is_constant(instruction->a))
            return constant_member(function, instruction->a, (uint32_t)index);
        if (whole->opcode == OP_BUILD)
            return operands_of(body, whole).items[index];
        if (whole->opcode != (is_lane ? OP_INSERT_ELEMENT : OP_INSERT_VALUE) ||
            (is_lane && !constant_read_small(body, whole->c, &inserted)))
            break;
        if (inserted == index)
            return whole->b;
        instruction->a = whole->a;
    }
    return NO_VALUE;
}

static void put_constant_second(Instruction *instruction)
{
    bool is_compare = instruction->opcode == OP_ICMP || instruction->opcode == OP_FCMP;
    if (value_is_constant(instruction->b) ||
        !(is_compare || opcode_is(instruction->opcode, COMMUTES)))
        return;
    Value constant = instruction->a;
    instruction->a = instruction->b;
    instruction->b = constant;
    if (is_compare)
        instruction->detail = (uint8_t)predicate_swapped(instruction->detail);
}

/* Every case is a tail call or returns at once, so the usual miss saves no registers. */
OUT_OF_LINE static Value apply_identities(Function *function, Instruction *instruction)
{
    uint64_t b = 0;
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_PTRADD:
        if (!constant_read(&function->body, instruction->b, &b))
            return NO_VALUE;
        return b == 0 ? instruction->a : fold_offsets(function, instruction, b);
    case OP_SUB:
    case OP_MUL:
    case OP_UMUL_HIGH:
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return fold_arithmetic(function, instruction);
    case OP_ICMP: return fold_integer_compare(function, instruction);
    case OP_FCMP:
        if (instruction->detail != 0 && instruction->detail != (PREDICATE_ORDERED | IF_UNORDERED))
            return NO_VALUE;
        return constant_bits(function, instruction->type, instruction->detail != 0);
    case OP_FSHL:
    case OP_FSHR: return fold_funnel_shift(function, instruction);
    case OP_SELECT: return fold_select(function, instruction);
    case OP_FREEZE:
        if (opcode_of(&function->body, instruction->a) != OP_UNDEF)
            return NO_VALUE;
        return constant_zero(function, instruction->type);
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT: return fold_resize(function, instruction);
    case OP_BITCAST: return fold_bitcast(function, instruction);
    case OP_PTRTOINT: return fold_round_trip(function, instruction, OP_INTTOPTR);
    case OP_INTTOPTR: return fold_round_trip(function, instruction, OP_PTRTOINT);
    case OP_EXTRACT_ELEMENT:
    case OP_EXTRACT_VALUE: return fold_extract(function, instruction);
    default: return NO_VALUE;
    }
}

OUT_OF_LINE static Value fold_constant_first(Function *function, Instruction *instruction)
{
    const Body *body = &function->body;
    Opcode kind = opcode_of(body, instruction->a);
    Value result = kind == OP_CONSTANT ? evaluate(function, instruction) : NO_VALUE;
    if (result != NO_VALUE)
        return result;
    if (kind == OP_ADDRESS &&
        (instruction->opcode == OP_ADDRSPACECAST ||
         (instruction->opcode == OP_PTRADD && opcode_of(body, instruction->b) == OP_CONSTANT)))
        return constant_expression(function, *instruction);
    put_constant_second(instruction);
    return apply_identities(function, instruction);
}

Value fold(Function *function, Instruction *instruction)
{
    if (value_is_constant(operand_in(instruction, 0)))
        return fold_constant_first(function, instruction);
    return apply_identities(function, instruction);
}

Value fold_build(Function *function, Type type, const Value *members, uint32_t count)
{
    EACH(index, count)
        if (!value_is_constant(members[index]))
            return NO_VALUE;
    return constant_composite(function, type, members, count);
}
