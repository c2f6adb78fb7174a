/* Computes instructions on constants of up to 64 bits. */
#include <float.h>
#include <math.h>

#include "ir/fold.h"

static bool holds(uint32_t predicate, bool is_less, bool is_greater, bool is_equal)
{
    uint32_t outcome = is_less      ? IF_LESS
                       : is_greater ? IF_GREATER
                       : is_equal   ? IF_EQUAL
                                    : IF_UNORDERED;
    return (predicate & outcome) != 0;
}

/* False where the result is undefined or the opcode is not one of these. */
static bool evaluate_integer(const Instruction *instruction, uint32_t width, uint64_t a, uint64_t b,
                             uint64_t *result)
{
    int64_t signed_a = sign_extend(a, width);
    int64_t signed_b = sign_extend(b, width);
    bool can_divide = b != 0 && (signed_a != INT64_MIN || signed_b != -1);
    switch (instruction->opcode) {
    case OP_ADD: *result = a + b; return true;
    case OP_SUB: *result = a - b; return true;
    case OP_MUL: *result = a * b; return true;
    case OP_UDIV: *result = b ? a / b : 0; return b != 0;
    case OP_UREM: *result = b ? a % b : 0; return b != 0;
    case OP_SDIV: *result = can_divide ? (uint64_t)(signed_a / signed_b) : 0; return can_divide;
    case OP_SREM: *result = can_divide ? (uint64_t)(signed_a % signed_b) : 0; return can_divide;
    case OP_AND: *result = a & b; return true;
    case OP_OR: *result = a | b; return true;
    case OP_XOR: *result = a ^ b; return true;
    case OP_SHL: *result = b < width ? a << b : 0; return true;
    case OP_LSHR: *result = b < width ? a >> b : 0; return true;
    case OP_ASHR: *result = (uint64_t)(signed_a >> min_u64(b, 63)); return true;
    case OP_SMIN: *result = signed_a < signed_b ? a : b; return true;
    case OP_SMAX: *result = signed_a > signed_b ? a : b; return true;
    case OP_UMIN: *result = a < b ? a : b; return true;
    case OP_UMAX: *result = a > b ? a : b; return true;
    case OP_ABS: *result = signed_a < 0 ? 0 - a : a; return true;
    case OP_CTPOP: *result = count_ones(a); return true;
    case OP_CTLZ: *result = width - bit_length(a); return true;
    case OP_CTTZ: *result = min_u32(trailing_zeros(a), width); return true;
    case OP_SEXT: *result = (uint64_t)signed_a; return true;
    case OP_SEXT_IN_REGISTER: *result = (uint64_t)sign_extend(a, (uint32_t)b); return true;
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_PTRTOINT:
    case OP_INTTOPTR: *result = a; return true;
    case OP_ICMP:
        *result = instruction->detail & AS_SIGNED
                      ? holds(instruction->detail, signed_a<signed_b, signed_a> signed_b, true)
                      : holds(instruction->detail, a<b, a> b, true);
        return true;
    default: return false;
    }
}

static double real_from_bits(Type type, uint64_t bits)
{
    union {
        uint32_t bits;
        float number;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    return type == TYPE_F32 ? single.number : wide.number;
}

/* NaNs differ between machines, and subnormals between modes, so neither is folded. */
static bool is_ordinary(Type type, double number)
{
    return number == 0 || fabs(number) >= (type == TYPE_F32 ? FLT_MIN : DBL_MIN);
}

static bool is_native(Type type)
{
    return FLT_EVAL_METHOD == 0 && (type == TYPE_F32 || type == TYPE_F64);
}

/* A double has over twice a float's precision, so rounding these results again is harmless. */
static Value rounded(Function *function, Type type, double number)
{
    if (!is_native(type) || !is_ordinary(type, number))
        return NO_VALUE;
    return constant_real(function, type, type == TYPE_F32 ? (float)number : number);
}

static Value evaluate_real(Function *function, const Instruction *instruction, double a, double b)
{
    Type type = instruction->type;
    switch (instruction->opcode) {
    case OP_FADD: return rounded(function, type, a + b);
    case OP_FSUB: return rounded(function, type, a - b);
    case OP_FMUL: return rounded(function, type, a * b);
    case OP_FDIV: return b != 0 ? rounded(function, type, a / b) : NO_VALUE;
    case OP_FPEXT:
    case OP_FPTRUNC: return rounded(function, type, a);
    case OP_FCMP:
        return constant_bits(function, type, holds(instruction->detail, a<b, a> b, a == b));
    case OP_FPTOSI:
    case OP_FPTOUI:
        return fabs(a) < 0x1p63 ? constant_signed(function, type, (int64_t)a) : NO_VALUE;
    default: return NO_VALUE;
    }
}

static Value evaluate_on_floats(Function *function, const Instruction *instruction, Type source,
                                uint64_t a, uint64_t b)
{
    uint64_t sign = UINT64_C(1) << (type_bits(source) - 1);
    if (instruction->opcode == OP_FNEG || instruction->opcode == OP_FABS)
        return constant_bits(function, source,
                             instruction->opcode == OP_FNEG ? a ^ sign : a & ~sign);
    if (!is_native(source) || !is_ordinary(source, real_from_bits(source, a)) ||
        !is_ordinary(source, real_from_bits(source, b)))
        return NO_VALUE;
    return evaluate_real(function, instruction, real_from_bits(source, a),
                         real_from_bits(source, b));
}

Value evaluate(Function *function, const Instruction *instruction)
{
    const Body *body = &function->body;
    Type type = instruction->type;
    uint32_t count = OPCODE_INFO[instruction->opcode].operands;
    uint64_t a = 0;
    uint64_t b = 0;
    if (count > 2 || !type_is_sized(type) || type_is_vector(type) || type_is_aggregate(type) ||
        !constant_read(body, instruction->a, &a) ||
        (count == 2 && !constant_read(body, instruction->b, &b)))
        return NO_VALUE;

    Type source = type_without_pointers(function->types, type_of(body, instruction->a));
    uint32_t width = type_bits(source);
    if (instruction->opcode == OP_BITCAST || instruction->opcode == OP_FREEZE)
        return constant_bits(function, type, a);
    if (type_is_float(source))
        return evaluate_on_floats(function, instruction, source, a, b);
    if (instruction->opcode == OP_SITOFP || instruction->opcode == OP_UITOFP) {
        double exact = instruction->opcode == OP_SITOFP ? (double)sign_extend(a, width) : (double)a;
        return fabs(exact) < 0x1p53 || is_power_of_two(a) ? rounded(function, type, exact)
                                                          : NO_VALUE;
    }
    uint64_t result = 0;
    if (!evaluate_integer(instruction, width, a, b, &result))
        return NO_VALUE;
    return instruction->opcode == OP_SEXT ? constant_signed(function, type, (int64_t)result)
                                          : constant_bits(function, type, result);
}
