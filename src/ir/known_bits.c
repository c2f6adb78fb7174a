#include "ir/known_bits.h"

#include "ir/constant.h"

enum { DEEPEST = 4, DEEPEST_SIGNS = 6 };

/* The zeros of a number of at most `length` bits, the lowest `low` of which are zero. */
static uint64_t zeros_outside(uint32_t low, uint32_t length)
{
    return low_mask(low) | ~low_mask(length);
}

static uint64_t zeros_of(const Body *body, const Instruction *instruction, uint32_t depth);

/* Constants are half of all operands, and need no call. */
static ALWAYS_INLINE uint64_t zeros_at(const Body *body, Value value, uint32_t depth)
{
    const Instruction *instruction = at(body, value);
    if (!type_is_narrow_integer(instruction->type))
        return 0;
    if (instruction->opcode == OP_CONSTANT)
        return ~constant_payload(instruction);
    return zeros_of(body, instruction, depth) | ~UINT64_C(1)
                                                    << (type_integer_bits(instruction->type) - 1);
}

static uint64_t zeros_of_binary(Opcode opcode, uint64_t a, uint64_t b)
{
    switch (opcode) {
    case OP_AND: return a | b;
    case OP_ADD:
        if ((~a & ~b) == 0)
            return a & b;
        return zeros_outside(trailing_zeros(~(a & b)), bit_length(~(a & b)) + 1);
    case OP_SUB: return low_mask(trailing_zeros(~(a & b)));
    case OP_MUL:
    case OP_UMUL_WIDE:
        return zeros_outside(trailing_zeros(~a) + trailing_zeros(~b),
                             bit_length(~a) + bit_length(~b));
    case OP_UMIN:
    case OP_UREM: return ~low_mask(min_u32(bit_length(~a), bit_length(~b)));
    case OP_UDIV: return ~low_mask(bit_length(~a));
    default: return a & b;
    }
}

static uint64_t zeros_of_shift(const Body *body, const Instruction *shift, uint64_t zeros)
{
    uint32_t width = type_integer_bits(shift->type);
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

static uint64_t zeros_of_load(const Instruction *load)
{
    if (load->opcode != OP_LOAD || !type_is_integer(load->c) || load->access.is_signed)
        return 0;
    return ~low_mask(type_element_bits(load->c));
}

/* The known zeros that follow from the instruction alone, with no recursion. */
static uint64_t own_zeros(const Body *body, const Instruction *instruction)
{
    uint64_t length = 0;
    switch (instruction->opcode) {
    case OP_PHI:
    case OP_TARGET: return instruction->detail ? ~low_mask(instruction->detail) : 0;
    case OP_RESULT: return zeros_of_load(at(body, instruction->a));
    case OP_LOAD: return zeros_of_load(instruction);
    case OP_CTPOP:
    case OP_CTLZ:
    case OP_CTTZ: return ~low_mask(bit_length(type_integer_bits(instruction->type)));
    case OP_UBIT_EXTRACT:
        return constant_read(body, instruction->c, &length) ? ~low_mask((uint32_t)length) : 0;
    default: return 0;
    }
}

/* How an instruction's zeros follow from its operands'. */
typedef enum { FROM_NONE, FROM_FIRST, FROM_EITHER, FROM_BOTH } Dependence;

static const uint8_t DEPENDENCES[OPCODE_COUNT] = {
    [OP_ZEXT] = FROM_FIRST,  [OP_TRUNC] = FROM_FIRST, [OP_SEXT] = FROM_FIRST,
    [OP_SHL] = FROM_FIRST,   [OP_LSHR] = FROM_FIRST,  [OP_ASHR] = FROM_FIRST,
    [OP_AND] = FROM_EITHER,  [OP_MUL] = FROM_EITHER,  [OP_UMUL_WIDE] = FROM_EITHER,
    [OP_UDIV] = FROM_EITHER, [OP_UREM] = FROM_EITHER, [OP_UMIN] = FROM_EITHER,
    [OP_OR] = FROM_BOTH,     [OP_XOR] = FROM_BOTH,    [OP_ADD] = FROM_BOTH,
    [OP_SUB] = FROM_BOTH,    [OP_UMAX] = FROM_BOTH,   [OP_SMIN] = FROM_BOTH,
    [OP_SMAX] = FROM_BOTH,   [OP_SELECT] = FROM_BOTH,
};

OUT_OF_LINE static uint64_t zeros_from_operands(const Body *body, const Instruction *instruction,
                                                uint32_t depth)
{
    Opcode opcode = instruction->opcode;
    const Value *operands = instruction->operands + (opcode == OP_SELECT);
    uint64_t first = zeros_at(body, operands[0], depth);
    if (DEPENDENCES[opcode] == FROM_FIRST) {
        if (opcode == OP_SEXT)
            return (uint64_t)sign_extend(first, type_integer_bits(type_of(body, instruction->a)));
        return opcode_is(opcode, CONVERTS) ? first : zeros_of_shift(body, instruction, first);
    }
    if (DEPENDENCES[opcode] == FROM_BOTH &&
        first << (64 - type_integer_bits(instruction->type)) == 0)
        return 0;
    return zeros_of_binary(opcode, first, zeros_at(body, operands[1], depth));
}

OUT_OF_LINE static uint64_t zeros_of(const Body *body, const Instruction *instruction,
                                     uint32_t depth)
{
    if (DEPENDENCES[instruction->opcode] == FROM_NONE)
        return own_zeros(body, instruction);
    return depth ? zeros_from_operands(body, instruction, depth - 1) : 0;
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

static uint32_t signed_width_at(const Body *body, Value value, uint32_t depth);

/* It may be more than the type's `width`, which then stands for it. */
static uint32_t signed_width_from_operands(const Body *body, const Instruction *instruction,
                                           uint32_t width, uint32_t depth)
{
    const Value *operands = instruction->operands + (instruction->opcode == OP_SELECT);
    uint32_t first = signed_width_at(body, operands[0], depth);
    uint64_t amount = 0;
    switch (instruction->opcode) {
    case OP_SHL:
    case OP_ASHR:
        if (!constant_read(body, instruction->b, &amount) || amount >= width)
            return width;
        return instruction->opcode == OP_SHL ? first + (uint32_t)amount
                                             : first - min_u32((uint32_t)amount, first - 1);
    case OP_MUL: return first < width ? first + signed_width_at(body, operands[1], depth) : width;
    default:
        return first < width ? max_u32(first, signed_width_at(body, operands[1], depth)) +
                                   (instruction->opcode == OP_ADD || instruction->opcode == OP_SUB)
                             : width;
    }
}

static uint32_t signed_width_at(const Body *body, Value value, uint32_t depth)
{
    const Instruction *instruction = at(body, value);
    uint32_t width = type_integer_bits(instruction->type);
    uint64_t number = 0;
    switch (instruction->opcode) {
    case OP_CONSTANT: {
        int64_t extended = sign_extend(constant_payload(instruction), width);
        return bit_length((uint64_t)(extended < 0 ? ~extended : extended)) + 1;
    }
    case OP_SEXT: return type_bits(type_of(body, instruction->a));
    case OP_SEXT_IN_REGISTER:
        return constant_read(body, instruction->b, &number) ? (uint32_t)number : width;
    case OP_SBIT_EXTRACT:
        return constant_read(body, instruction->c, &number) && number - 1 < width ? (uint32_t)number
                                                                                  : width;
    case OP_LOAD:
        if (instruction->access.is_signed)
            return type_element_bits(instruction->c);
        break;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_SELECT:
        if (depth > 0)
            return min_u32(signed_width_from_operands(body, instruction, width, depth - 1), width);
        break;
    default: break;
    }
    return min_u32(unsigned_width(body, value) + 1, width);
}

uint32_t signed_width(const Body *body, Value value)
{
    const Instruction *instruction = at(body, value);
    if (!type_is_narrow_integer(instruction->type))
        return type_element_bits(instruction->type);
    uint32_t width = signed_width_at(body, value, DEEPEST_SIGNS);
    return DEPENDENCES[instruction->opcode] == FROM_NONE || instruction->opcode == OP_SEXT
               ? width
               : min_u32(width, unsigned_width(body, value) + 1);
}
