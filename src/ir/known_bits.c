#include "ir/known_bits.h"

#include "ir/constant.h"

enum { DEEPEST = 4 };

/* The zeros of a number of at most `length` bits, the lowest `low` of which are zero. */
static uint64_t zeros_outside(uint32_t low, uint32_t length)
{
    return low_mask(low) | ~low_mask(length);
}

static uint64_t zeros_at(const Body *body, Value value, uint32_t depth);

static uint64_t zeros_of_binary(const Instruction *instruction, uint64_t a, uint64_t b)
{
    uint32_t length_a = bit_length(~a);
    uint32_t length_b = bit_length(~b);
    switch (instruction->opcode) {
    case OP_AND: return a | b;
    case OP_ADD:
        if ((~a & ~b) == 0)
            return a & b;
        return zeros_outside(trailing_zeros(~(a & b)), max_u32(length_a, length_b) + 1);
    case OP_SUB: return low_mask(trailing_zeros(~(a & b)));
    case OP_MUL:
    case OP_UMUL_WIDE:
        return zeros_outside(trailing_zeros(~a) + trailing_zeros(~b), length_a + length_b);
    case OP_UMIN:
    case OP_UREM: return ~low_mask(min_u32(length_a, length_b));
    case OP_UDIV: return ~low_mask(length_a);
    default: return a & b;
    }
}

static uint64_t zeros_of_shift(const Body *body, const Instruction *shift, uint64_t zeros)
{
    uint32_t width = type_bits(shift->type);
    uint64_t amount = 0;
    if (!constant_read(body, shift->b, &amount) || amount >= width) {
        if (shift->opcode == OP_SHL)
            return low_mask(trailing_zeros(~zeros));
        return ~low_mask(bit_length(~zeros));
    }
    switch (shift->opcode) {
    case OP_SHL: return ~(~zeros << amount);
    case OP_LSHR: return ~(~zeros >> amount);
    default: return (uint64_t)(sign_extend(zeros, width) >> amount);
    }
}

static uint64_t zeros_of(const Body *body, const Instruction *instruction, uint32_t depth)
{
    uint64_t length = 0;
    switch (instruction->opcode) {
    case OP_CONSTANT: return ~constant_payload(instruction);
    case OP_PHI:
    case OP_TARGET: return instruction->detail ? ~low_mask(instruction->detail) : 0;
    case OP_RESULT:
        return opcode_of(body, instruction->a) == OP_LOAD
                   ? zeros_of(body, at(body, instruction->a), 0)
                   : 0;
    case OP_LOAD:
        if (!type_is_integer(instruction->c) || instruction->access.is_signed)
            return 0;
        return ~low_mask(type_element_bits(instruction->c));
    case OP_CTPOP:
    case OP_CTLZ:
    case OP_CTTZ: return ~low_mask(bit_length(type_bits(instruction->type)));
    case OP_UBIT_EXTRACT:
        return constant_read(body, instruction->c, &length) ? ~low_mask((uint32_t)length) : 0;
    default: break;
    }
    if (depth == 0)
        return 0;
    depth--;
    switch (instruction->opcode) {
    case OP_ZEXT:
    case OP_TRUNC: return zeros_at(body, instruction->a, depth);
    case OP_SEXT:
        return (uint64_t)sign_extend(zeros_at(body, instruction->a, depth),
                                     type_bits(type_of(body, instruction->a)));
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return zeros_of_shift(body, instruction, zeros_at(body, instruction->a, depth));
    case OP_SELECT:
        return zeros_at(body, instruction->b, depth) & zeros_at(body, instruction->c, depth);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_UMUL_WIDE:
    case OP_UDIV:
    case OP_UREM:
    case OP_UMIN:
    case OP_UMAX:
    case OP_SMIN:
    case OP_SMAX:
        return zeros_of_binary(instruction, zeros_at(body, instruction->a, depth),
                               zeros_at(body, instruction->b, depth));
    default: return 0;
    }
}

static uint64_t zeros_at(const Body *body, Value value, uint32_t depth)
{
    const Instruction *instruction = at(body, value);
    if (!type_is_narrow_integer(instruction->type))
        return 0;
    return zeros_of(body, instruction, depth) | ~low_mask(type_bits(instruction->type));
}

uint64_t known_zeros(const Body *body, Value value)
{
    return zeros_at(body, value, DEEPEST);
}

uint32_t unsigned_width(const Body *body, Value value)
{
    Type type = type_of(body, value);
    return type_is_narrow_integer(type) ? bit_length(~known_zeros(body, value))
                                        : type_element_bits(type);
}

uint32_t signed_width(const Body *body, Value value)
{
    const Instruction *instruction = at(body, value);
    uint32_t width = type_element_bits(instruction->type);
    uint64_t number = 0;
    if (!type_is_narrow_integer(instruction->type))
        return width;
    if (constant_read(body, value, &number)) {
        int64_t extended = sign_extend(number, width);
        return bit_length((uint64_t)(extended < 0 ? ~extended : extended)) + 1;
    }
    if (instruction->opcode == OP_SEXT)
        return type_bits(type_of(body, instruction->a));
    if (instruction->opcode == OP_LOAD && instruction->access.is_signed)
        return type_element_bits(instruction->c);
    if (instruction->opcode == OP_SEXT_IN_REGISTER && constant_read(body, instruction->b, &number))
        return (uint32_t)number;
    if (instruction->opcode == OP_ASHR && constant_read(body, instruction->b, &number) &&
        number < width)
        return width - (uint32_t)number;
    return min_u32(unsigned_width(body, value) + 1, width);
}
