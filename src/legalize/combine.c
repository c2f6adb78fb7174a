/* Source instructions that are better lowered together, or in a narrower type. The parts that this
 * passes over have been lowered already, and die unused. */
#include "legalize/legalizer.h"

/* The source instruction behind an operand, if it has this opcode and no other user. */
static const Instruction *sole(const Legalizer *pass, Value old, Opcode opcode)
{
    if (value_is_constant(old) || pass->rebuild.uses[old] != 1)
        return NULL;
    const Instruction *instruction = at(pass->rebuild.old, old);
    return instruction->opcode == opcode ? instruction : NULL;
}

/* Has the load fill the wider register itself. */
static Value widen_load(Legalizer *pass, const Instruction *extension)
{
    const Instruction *source = sole(pass, extension->a, OP_LOAD);
    if (!source)
        return NO_VALUE;
    Value value = source_value(pass, extension->a);
    if (opcode_of(pass->body, value) == OP_PARTS)
        value = part_at(pass, value, 0);
    Instruction *loaded = at(pass->body, value);
    if (loaded->opcode != OP_LOAD || loaded->c != source->type)
        return NO_VALUE;
    loaded->type = extension->type;
    loaded->access.is_signed = extension->opcode == OP_SEXT;
    return value;
}

static Value multiply_halves(Legalizer *pass, const Instruction *source)
{
    Type type = source->type;
    uint32_t half = type_bits(type) / 2;
    if (type != pass->target->widest_integer || !has_operation(pass, OP_UMUL_WIDE, type))
        return NO_VALUE;
    Value a = source_value(pass, source->a);
    Value b = source_value(pass, source->b);
    uint64_t amount = 0;
    if (source->opcode == OP_SHL) {
        if (!constant_read(pass->body, b, &amount) || amount == 0 || amount >= half - 1 ||
            (opcode_of(pass->body, a) != OP_ZEXT && opcode_of(pass->body, a) != OP_SEXT))
            return NO_VALUE;
        b = constant_bits(pass->function, type, UINT64_C(1) << amount);
    }
    Instruction wide = {.type = type};
    if (value_is_constant(a) && value_is_constant(b))
        return NO_VALUE;
    if (opcode_of(pass->body, a) != OP_SEXT && unsigned_width(pass->body, a) <= half &&
        unsigned_width(pass->body, b) <= half)
        wide.opcode = OP_UMUL_WIDE;
    else if (signed_width(pass->body, a) <= half && signed_width(pass->body, b) <= half)
        wide.opcode = OP_SMUL_WIDE;
    else
        return NO_VALUE;
    wide.a = convert(pass, OP_TRUNC, type_integer(half), a);
    wide.b = convert(pass, OP_TRUNC, type_integer(half), b);
    return lower(pass, wide);
}

static Value extract_field(Legalizer *pass, Opcode opcode, Value old, uint64_t start,
                           uint64_t length)
{
    Type type = type_of(pass->rebuild.old, old);
    if (start == 0 || length == 0 || start >= type_bits(type) ||
        length >= type_bits(type) - start || !has_operation(pass, opcode, type))
        return NO_VALUE;
    Value value = source_value(pass, old);
    if (value_is_constant(value))
        return NO_VALUE;
    return ternary(pass, opcode, value, number(pass, TYPE_I32, (int64_t)start),
                   number(pass, TYPE_I32, (int64_t)length));
}

/* Shift and mask, mask and shift, or shift left and then right. */
static Value combine_field(Legalizer *pass, const Instruction *source)
{
    const Body *old = pass->rebuild.old;
    uint64_t outer = 0;
    uint64_t inner = 0;
    if (!constant_read(old, source->b, &outer))
        return NO_VALUE;
    const Instruction *first = at(old, source->a);
    if (!sole(pass, source->a, first->opcode) || OPCODE_INFO[first->opcode].operands != 2 ||
        !constant_read(old, first->b, &inner))
        return NO_VALUE;
    if (source->opcode == OP_AND) {
        bool is_field = (first->opcode == OP_LSHR || first->opcode == OP_ASHR) &&
                        is_power_of_two(outer + 1) && outer > 1;
        return is_field ? extract_field(pass, OP_UBIT_EXTRACT, first->a, inner, bit_length(outer))
                        : NO_VALUE;
    }
    if (outer >= type_bits(source->type))
        return NO_VALUE;
    if (first->opcode == OP_AND && source->opcode == OP_LSHR &&
        is_power_of_two((inner >> outer) + 1))
        return extract_field(pass, OP_UBIT_EXTRACT, first->a, outer, bit_length(inner >> outer));
    if (first->opcode != OP_SHL || outer < inner)
        return NO_VALUE;
    uint32_t length = type_bits(source->type) - (uint32_t)outer;
    if (outer == inner)
        return extend_in_register(pass, source->opcode == OP_ASHR ? OP_SEXT : OP_ZEXT,
                                  source_value(pass, first->a), length);
    return extract_field(pass, source->opcode == OP_ASHR ? OP_SBIT_EXTRACT : OP_UBIT_EXTRACT,
                         first->a, outer - inner, length);
}

/* Division is far cheaper in 32 bits, and a little cheaper without signs. */
static Value narrow_division(Legalizer *pass, const Instruction *source)
{
    Instruction division = *source;
    division.a = source_value(pass, source->a);
    division.b = source_value(pass, source->b);
    uint32_t bits =
        max_u32(unsigned_width(pass->body, division.a), unsigned_width(pass->body, division.b));
    if (bits < type_bits(source->type))
        division.opcode =
            source->opcode == OP_UREM || source->opcode == OP_SREM ? OP_UREM : OP_UDIV;
    if (bits <= 32 && type_bits(source->type) > 32) {
        division.type = TYPE_I32;
        division.a = convert(pass, OP_TRUNC, TYPE_I32, division.a);
        division.b = convert(pass, OP_TRUNC, TYPE_I32, division.b);
    }
    return resize(pass, OP_ZEXT, source->type, lower(pass, division));
}

Value combine(Legalizer *pass, const Instruction *source)
{
    if (!type_is_narrow_integer(source->type) || source->type == TYPE_I1)
        return NO_VALUE;
    if (source->opcode == OP_ZEXT || source->opcode == OP_SEXT)
        return is_legal(pass, source->type) ? widen_load(pass, source) : NO_VALUE;
    if (!pass->options.optimizes)
        return NO_VALUE;
    switch (source->opcode) {
    case OP_MUL:
    case OP_SHL: return multiply_halves(pass, source);
    case OP_AND:
    case OP_LSHR:
    case OP_ASHR: return is_legal(pass, source->type) ? combine_field(pass, source) : NO_VALUE;
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return narrow_division(pass, source);
    default: return NO_VALUE;
    }
}
