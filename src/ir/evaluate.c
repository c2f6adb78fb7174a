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

/* With its groups of so many bits in the opposite order. */
static uint64_t reversed(uint64_t number, uint32_t width, uint32_t group)
{
    uint64_t result = 0;
    for (uint32_t start = 0; start < width; start += group)
        result = result << group | (number >> start & low_mask(group));
    return result;
}

static bool overflows_with_sign(Opcode test, uint32_t width, int64_t a, int64_t b)
{
    int64_t exact;
    bool passes_64_bits = test == OP_SADD_OVERFLOW   ? __builtin_add_overflow(a, b, &exact)
                          : test == OP_SSUB_OVERFLOW ? __builtin_sub_overflow(a, b, &exact)
                                                     : __builtin_mul_overflow(a, b, &exact);
    return passes_64_bits || sign_extend((uint64_t)exact, width) != exact;
}

/* False where the result is undefined or the opcode is not one of these. */
static bool evaluate_integer(const Instruction *instruction, uint32_t width, const uint64_t x[3],
                             uint64_t *result)
{
    uint64_t a = x[0], b = x[1];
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
    case OP_BITREVERSE: *result = reversed(a, width, 1); return true;
    case OP_BSWAP: *result = reversed(a, width, 8); return true;
    case OP_FSHL:
        *result = x[2] % width ? a << x[2] % width | b >> (width - x[2] % width) : a;
        return true;
    case OP_FSHR:
        *result = x[2] % width ? a << (width - x[2] % width) | b >> x[2] % width : b;
        return true;
    case OP_UCMP: *result = (uint64_t)((a > b) - (a < b)); return true;
    case OP_SCMP: *result = (uint64_t)((signed_a > signed_b) - (signed_a < signed_b)); return true;
    case OP_USUB_SAT: *result = a > b ? a - b : 0; return true;
    case OP_UADD_OVERFLOW: *result = a > low_mask(width) - b; return true;
    case OP_USUB_OVERFLOW: *result = a < b; return true;
    case OP_UMUL_OVERFLOW: *result = b != 0 && a > low_mask(width) / b; return true;
    case OP_SADD_OVERFLOW:
    case OP_SSUB_OVERFLOW:
    case OP_SMUL_OVERFLOW:
        *result = overflows_with_sign(instruction->opcode, width, signed_a, signed_b);
        return true;
    case OP_SEXT: *result = (uint64_t)signed_a; return true;
    case OP_SEXT_IN_REGISTER: *result = (uint64_t)sign_extend(a, (uint32_t)b); return true;
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_PTRTOINT:
    case OP_INTTOPTR: *result = a; return true;
    case OP_ICMP:
        *result =
            instruction->detail & AS_SIGNED
                ? holds(instruction->detail, (signed_a < signed_b), (signed_a > signed_b), true)
                : holds(instruction->detail, (a < b), (a > b), true);
        return true;
    default: return false;
    }
}

/* A double has over twice the precision of any narrower float, so rounding these results again is
 * harmless. That is not so for a fused multiply-add. */
static Value evaluate_real(Function *function, const Instruction *instruction, const double x[3])
{
    Type type = instruction->type;
    double result = NAN;
    switch (instruction->opcode) {
    case OP_FADD: result = x[0] + x[1]; break;
    case OP_FSUB: result = x[0] - x[1]; break;
    case OP_FMUL: result = x[0] * x[1]; break;
    case OP_FDIV: result = x[1] != 0 ? x[0] / x[1] : NAN; break;
    case OP_FPEXT:
    case OP_FPTRUNC: result = x[0]; break;
    case OP_SQRT: result = x[0] >= 0 ? sqrt(x[0]) : NAN; break;
    case OP_FLOOR: result = floor(x[0]); break;
    case OP_CEIL: result = ceil(x[0]); break;
    case OP_FTRUNC: result = trunc(x[0]); break;
    case OP_RINT:
    case OP_NEARBYINT:
    case OP_ROUNDEVEN: result = nearbyint(x[0]); break;
    case OP_COPYSIGN: result = copysign(x[0], x[1]); break;
    case OP_MINNUM: result = x[0] < x[1] || (x[0] == x[1] && signbit(x[0])) ? x[0] : x[1]; break;
    case OP_MAXNUM: result = x[0] > x[1] || (x[0] == x[1] && signbit(x[1])) ? x[0] : x[1]; break;
    case OP_FMA:
    case OP_FMULADD:
        if (type == TYPE_F32 || type == TYPE_F64)
            result = type == TYPE_F64 ? fma(x[0], x[1], x[2])
                                      : fmaf((float)x[0], (float)x[1], (float)x[2]);
        break;
    case OP_FCMP:
        return constant_bits(function, type,
                             holds(instruction->detail, (x[0] < x[1]), (x[0] > x[1]), true));
    case OP_FPTOSI:
    case OP_FPTOUI:
        return fabs(x[0]) < 0x1p63 ? constant_signed(function, type, (int64_t)x[0]) : NO_VALUE;
    default: break;
    }
    return constant_rounded(function, type, result);
}

static Value evaluate_on_floats(Function *function, const Instruction *instruction, Type source,
                                uint64_t a)
{
    uint64_t sign = UINT64_C(1) << (type_bits(source) - 1);
    if (instruction->opcode == OP_FNEG || instruction->opcode == OP_FABS)
        return constant_bits(function, source,
                             instruction->opcode == OP_FNEG ? a ^ sign : a & ~sign);
    double numbers[3] = {0};
    EACH(index, OPCODE_INFO[instruction->opcode].operands)
        if (!constant_read_real(&function->body, instruction->operands[index], &numbers[index]))
            return NO_VALUE;
    return FLT_EVAL_METHOD == 0 ? evaluate_real(function, instruction, numbers) : NO_VALUE;
}

Value evaluate(Function *function, const Instruction *instruction)
{
    const Body *body = &function->body;
    Type type = instruction->type;
    uint32_t count = OPCODE_INFO[instruction->opcode].operands;
    uint64_t x[3] = {0};
    if (count == LIST || !type_is_sized(type) || type_is_vector(type) || type_is_aggregate(type))
        return NO_VALUE;
    if (!constant_read(body, instruction->a, &x[0]))
        return evaluate_wide(function, instruction);
    for (uint32_t index = 1; index < count; index++)
        if (!constant_read(body, instruction->operands[index], &x[index]))
            return NO_VALUE;

    Type source = type_without_pointers(function->types, type_of(body, instruction->a));
    uint32_t width = type_bits(source);
    if (instruction->opcode == OP_BITCAST || instruction->opcode == OP_FREEZE)
        return constant_bits(function, type, x[0]);
    if (type_is_float(source))
        return evaluate_on_floats(function, instruction, source, x[0]);
    if (instruction->opcode == OP_SITOFP || instruction->opcode == OP_UITOFP) {
        double exact =
            instruction->opcode == OP_SITOFP ? (double)sign_extend(x[0], width) : (double)x[0];
        return fabs(exact) < 0x1p53 || is_power_of_two(x[0])
                   ? constant_rounded(function, type, exact)
                   : NO_VALUE;
    }
    uint64_t result = 0;
    if (!evaluate_integer(instruction, width, x, &result))
        return NO_VALUE;
    bool has_sign = instruction->opcode == OP_SEXT || instruction->opcode == OP_UCMP ||
                    instruction->opcode == OP_SCMP;
    return has_sign ? constant_signed(function, type, (int64_t)result)
                    : constant_bits(function, type, result);
}
