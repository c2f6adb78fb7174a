/* Division without a divide instruction: by a loop, or by multiplying. */
#include "ir/fold.h"
#include "legalize/legalizer.h"

enum { QUOTIENT, REMAINDER, STEPS_LEFT };

static Value leading_zeros(Legalizer *pass, Value value)
{
    return resize(pass, OP_ZEXT, TYPE_I32, unary(pass, OP_CTLZ, value));
}

/* Shift-and-subtract division, with an iteration for each bit that the quotient can have. The
 * dividend's bits leave the top of the quotient's register as the quotient's enter at the
 * bottom. */
static void divide_in_a_loop(Legalizer *pass, Value a, Value b, Value state[3])
{
    Type type = type_here(pass, a);
    uint32_t bits = type_bits(type);
    Value otherwise[] = {number(pass, type, 0), a};
    ControlRegion branch = start_if(pass, compare(pass, PREDICATE_UGE, a, b), otherwise, 2);
    Value gap = leading_zeros(pass, b);
    gap = binary(pass, OP_SUB, gap, leading_zeros(pass, a));
    Value rest = binary(pass, OP_SUB, number(pass, TYPE_I32, bits - 1), gap);
    state[QUOTIENT] = binary(pass, OP_SHL, a, resize(pass, OP_ZEXT, type, rest));
    state[REMAINDER] = binary_with(pass, OP_LSHR, a, 1);
    state[REMAINDER] = binary(pass, OP_LSHR, state[REMAINDER], resize(pass, OP_ZEXT, type, gap));
    state[STEPS_LEFT] = gap;

    ControlRegion loop = start_loop(pass, state, 3);
    Value partial =
        ternary(pass, OP_FSHL, state[REMAINDER], state[QUOTIENT], number(pass, type, 1));
    Value fits = compare(pass, PREDICATE_UGE, partial, b);
    state[REMAINDER] = binary(pass, OP_SUB, partial, choose(pass, fits, b, number(pass, type, 0)));
    state[QUOTIENT] = binary_with(pass, OP_SHL, state[QUOTIENT], 1);
    state[QUOTIENT] = binary(pass, OP_OR, state[QUOTIENT], convert(pass, OP_ZEXT, type, fits));
    state[STEPS_LEFT] = binary_with(pass, OP_ADD, state[STEPS_LEFT], -1);
    end_loop(pass, loop, compare_with(pass, PREDICATE_SGE, state[STEPS_LEFT], 0), state);
    end_if(pass, branch, state);
}

/* (x + high) >> shift, without overflow: `high` lacks what the multiplier's extra bit adds. */
static Value finish_long_multiplier(Legalizer *pass, Value x, Value high, uint32_t shift)
{
    Value half_gap = binary_with(pass, OP_LSHR, binary(pass, OP_SUB, x, high), 1);
    return binary_with(pass, OP_LSHR, binary(pass, OP_ADD, half_gap, high), shift - 1);
}

/* By a constant of any width, with a multiplier that has one bit more (Granlund and Montgomery,
 * figure 4.1). The folder does the arithmetic on constants. NO_VALUE if that cannot be. */
static Value divide_by_wide_constant(Legalizer *pass, Value x, Value divisor)
{
    Type type = type_here(pass, x);
    uint32_t width = type_bits(type), length;
    if (opcode_of(pass->body, divisor) != OP_CONSTANT || constant_is_zero(pass->body, divisor))
        return NO_VALUE;
    if (constant_read_power_of_two(pass->body, divisor, &length))
        return binary_with(pass, OP_LSHR, x, length);
    if (2 * width > WIDEST_EVALUATED)
        return NO_VALUE;
    for (length = width; constant_word_at(pass->body, divisor, length - 1) == 0;)
        length--;
    Type doubled = type_integer(2 * width);
    Value wide_divisor = convert(pass, OP_ZEXT, doubled, divisor);
    Value excess = binary(pass, OP_SUB, mask(pass, doubled, length, length + 1), wide_divisor);
    Value multiplier =
        binary(pass, OP_UDIV, binary_with(pass, OP_SHL, excess, width), wide_divisor);
    multiplier = binary_with(pass, OP_ADD, convert(pass, OP_TRUNC, type, multiplier), 1);
    return finish_long_multiplier(pass, x, binary(pass, OP_UMUL_HIGH, x, multiplier), length);
}

Value expand_division(Legalizer *pass, Instruction instruction)
{
    Value a = instruction.a;
    Value b = instruction.b;
    bool wants_remainder = is_remainder(instruction.opcode);
    if (!is_signed_division(instruction.opcode)) {
        Value quotient = pass->options.optimizes ? divide_by_wide_constant(pass, a, b) : NO_VALUE;
        if (quotient)
            return wants_remainder ? binary(pass, OP_SUB, a, binary(pass, OP_MUL, quotient, b))
                                   : quotient;
        Value state[3];
        divide_in_a_loop(pass, a, b, state);
        return state[wants_remainder ? REMAINDER : QUOTIENT];
    }
    Value sign = wants_remainder ? a : binary(pass, OP_XOR, a, b);
    a = unary(pass, OP_ABS, a);
    Value result = binary(pass, wants_remainder ? OP_UREM : OP_UDIV, a, unary(pass, OP_ABS, b));
    Value negated = negate(pass, result);
    return choose(pass, compare_with(pass, PREDICATE_SLT, sign, 0), negated, result);
}

/* x / d is (x * multiplier) >> (width + shift), where the multiplier is 2^(width + shift) / d
 * rounded up (Granlund and Montgomery, "Division by invariant integers using multiplication"). */
typedef struct {
    uint64_t multiplier;
    uint32_t shift;
    bool overflows; /* the multiplier has one more bit, above the width */
} MagicNumber;

/* The least shift at which rounding up cannot change the quotient of a number of `bits` bits. */
static MagicNumber find_magic_number(uint64_t divisor, uint32_t width, uint32_t bits)
{
    uint64_t quotient = 0;
    uint64_t remainder = 1;
    for (uint32_t power = 1;; power++) {
        bool carries = remainder >= divisor - remainder;
        remainder = carries ? remainder - (divisor - remainder) : remainder * 2;
        bool overflows = quotient >> (width - 1) != 0;
        quotient = quotient * 2 + carries;
        if (power >= width &&
            (power - bits >= 64 || divisor - remainder <= UINT64_C(1) << (power - bits)))
            return (MagicNumber){quotient + 1, power - width, overflows};
    }
}

static Value divide_unsigned(Legalizer *pass, Value x, uint64_t divisor, uint32_t bits)
{
    Type type = type_here(pass, x);
    if (is_power_of_two(divisor))
        return binary_with(pass, OP_LSHR, x, trailing_zeros(divisor));
    MagicNumber reciprocal = find_magic_number(divisor, type_bits(type), bits);
    uint32_t twos = trailing_zeros(divisor);
    if (reciprocal.overflows && twos > 0)
        return divide_unsigned(pass, binary_with(pass, OP_LSHR, x, twos), divisor >> twos,
                               bits - twos);
    Value high =
        binary(pass, OP_UMUL_HIGH, x, constant_bits(pass->function, type, reciprocal.multiplier));
    if (!reciprocal.overflows)
        return binary_with(pass, OP_LSHR, high, reciprocal.shift);
    return finish_long_multiplier(pass, x, high, reciprocal.shift);
}

static Value divide_signed(Legalizer *pass, Value x, uint64_t magnitude)
{
    Type type = type_here(pass, x);
    uint32_t width = type_bits(type);
    if (is_power_of_two(magnitude)) {
        uint32_t twos = trailing_zeros(magnitude);
        Value signs = twos == 1 ? x : binary_with(pass, OP_ASHR, x, width - 1);
        Value bias = binary_with(pass, OP_LSHR, signs, width - twos);
        return binary_with(pass, OP_ASHR, binary(pass, OP_ADD, x, bias), twos);
    }
    MagicNumber reciprocal = find_magic_number(magnitude, width, width - 1);
    Value high =
        binary(pass, OP_SMUL_HIGH, x, constant_bits(pass->function, type, reciprocal.multiplier));
    if (sign_extend(reciprocal.multiplier, width) < 0)
        high = binary(pass, OP_ADD, high, x);
    Value rounded_down = binary_with(pass, OP_ASHR, high, reciprocal.shift);
    return binary(pass, OP_ADD, rounded_down, binary_with(pass, OP_LSHR, high, width - 1));
}

/* With no remainder, dividing by an odd number is multiplying by its inverse. */
static Value divide_exactly(Legalizer *pass, Opcode shift, Value x, uint64_t magnitude)
{
    uint32_t twos = trailing_zeros(magnitude);
    uint64_t odd = magnitude >> twos % 64;
    uint64_t inverse = odd;
    while (inverse * odd != 1)
        inverse *= 2 - inverse * odd;
    return binary_with(pass, OP_MUL, binary_with(pass, shift, x, twos), (int64_t)inverse);
}

Value divide_by_constant(Legalizer *pass, Instruction instruction)
{
    uint64_t divisor = 0;
    if (!constant_read(pass->body, instruction.b, &divisor) || divisor <= 1 ||
        divisor == low_mask(type_bits(instruction.type)))
        return NO_VALUE;
    Opcode opcode = instruction.opcode;
    Value x = instruction.a;
    uint32_t width = type_bits(instruction.type);
    uint32_t bits = unsigned_width(pass->body, x);
    bool is_negative = is_signed_division(opcode) && sign_extend(divisor, width) < 0;
    uint64_t magnitude = is_negative ? (0 - divisor) & low_mask(width) : divisor;
    Value quotient;
    if (instruction.flags & EXACT)
        quotient =
            divide_exactly(pass, is_signed_division(opcode) ? OP_ASHR : OP_LSHR, x, magnitude);
    else if (is_signed_division(opcode) && bits == width)
        quotient = divide_signed(pass, x, magnitude);
    else
        quotient = divide_unsigned(pass, x, magnitude, bits);
    if (is_remainder(opcode))
        return binary(pass, OP_SUB, x, binary_with(pass, OP_MUL, quotient, (int64_t)magnitude));
    return is_negative ? negate(pass, quotient) : quotient;
}
