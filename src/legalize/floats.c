/* Float operations in a wider type, or in terms of others. */
#include "legalize/legalizer.h"

static Value is_nan(Legalizer *pass, Value value)
{
    return compare(pass, IF_UNORDERED, value, value);
}

/* The product is exact in the wider type, but the sum is not, so it is rounded to odd, with its
 * error found by Knuth's two-sum. */
static Value fused_sum_to_odd(Legalizer *pass, Value a, Value b, Value c)
{
    Type type = type_here(pass, a);
    Value product = exactly(pass, OP_FMUL, type, a, b);
    Value sum = exactly(pass, OP_FADD, type, product, c);
    Value from_c = exactly(pass, OP_FSUB, type, sum, product);
    Value from_product = exactly(pass, OP_FSUB, type, sum, from_c);
    Value error = exactly(pass, OP_FSUB, type, product, from_product);
    error = exactly(pass, OP_FADD, type, error, exactly(pass, OP_FSUB, type, c, from_c));
    Value zero = real(pass, type, 0);
    Value is_inexact = compare(pass, IF_LESS | IF_GREATER, error, zero);
    Value is_positive = compare(pass, IF_GREATER, sum, zero);
    Value fell_short = binary(pass, OP_XOR, is_positive, compare(pass, IF_LESS, error, zero));
    return round_to_odd(pass, sum, is_inexact, fell_short);
}

Value promote_float(Legalizer *pass, Instruction instruction, Type wider)
{
    Type narrow = type_here(pass, instruction.a);
    Instruction wide = instruction;
    wide.flags |= KEEP_SUBNORMALS;
    if (instruction.type == narrow)
        wide.type = wider;
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        if (type_here(pass, wide.operands[index]) == narrow)
            wide.operands[index] = exactly(pass, OP_FPEXT, wider, wide.operands[index], NO_VALUE);
    Value result =
        wide.opcode == OP_FMA ? fused_sum_to_odd(pass, wide.a, wide.b, wide.c) : lower(pass, wide);
    return instruction.type == narrow ? exactly(pass, OP_FPTRUNC, narrow, result, NO_VALUE)
                                      : result;
}

Value lower_through_fma(Legalizer *pass, Instruction instruction)
{
    Instruction fused = instruction;
    fused.opcode = OP_FMA;
    if (instruction.opcode == OP_FMUL) {
        fused.c = real(pass, instruction.type, -0.0);
    } else {
        fused.a = instruction.b;
        fused.b = real(pass, instruction.type, instruction.opcode == OP_FADD ? 1 : -1);
        fused.c = instruction.a;
    }
    return lower(pass, fused);
}

/* Rounds half away from zero. Adding the largest number below 0.5 and truncating carries exactly
 * the fractions of 0.5 and above. */
Value lower_round_away(Legalizer *pass, Instruction instruction)
{
    Type type = instruction.type;
    Value almost_half =
        bitcast(pass, type, binary_with(pass, OP_ADD, as_integer(pass, real(pass, type, 0.5)), -1));
    Value nudge = binary(pass, OP_COPYSIGN, almost_half, instruction.a);
    return unary(pass, OP_FTRUNC, binary(pass, OP_FADD, instruction.a, nudge));
}

/* The fence must prevent contraction into an fma. A sum cannot be contracted into a later addition,
 * nor can a product without the `contract` flag. For those a freeze is enough, since no rule
 * matches through one. */
Value translate_arithmetic_fence(Legalizer *pass, const Instruction *source)
{
    Instruction fenced = *at(pass->rewriter.old, source->a);
    bool is_sum = fenced.opcode == OP_FADD || fenced.opcode == OP_FSUB || fenced.opcode == OP_FMA ||
                  fenced.opcode == OP_FMULADD;
    if (pass->options.keeps_interfaces || !(is_sum || fenced.opcode == OP_FMUL))
        return translate_operation(pass, source);
    fenced.flags &= (uint16_t)~ALLOW_CONTRACT;
    return unary(pass, OP_FREEZE,
                 is_sum ? source_value(pass, source->a) : translate_operation(pass, &fenced));
}

static Value compare_unflushed(Legalizer *pass, uint32_t predicate, Value a, Value b)
{
    Instruction test = compare_instruction(pass->body, predicate, a, b);
    test.flags = KEEP_SUBNORMALS;
    return lower(pass, test);
}

/* The result is an operand as it came, so no comparison may flush one. */
static Value extreme(Legalizer *pass, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    Value a = instruction.a;
    Value b = instruction.b;
    bool is_minimum = opcode == OP_MINNUM || opcode == OP_MINIMUM || opcode == OP_MINIMUMNUM;
    Value result =
        choose(pass, compare_unflushed(pass, is_minimum ? IF_LESS : IF_GREATER, a, b), a, b);
    if (!(instruction.flags & NO_SIGNED_ZEROS)) {
        /* Equal numbers differ at most in the sign of a zero. */
        Value bits = as_integer(pass, a);
        bits = binary(pass, is_minimum ? OP_OR : OP_AND, bits, as_integer(pass, b));
        Value tied = bitcast(pass, instruction.type, bits);
        result = choose(pass, compare_unflushed(pass, IF_EQUAL, a, b), tied, result);
    }
    if (instruction.flags & NO_NANS)
        return result;
    /* So far a NaN on either side gives b. */
    bool spreads_nan = opcode == OP_MINIMUM || opcode == OP_MAXIMUM;
    return choose(pass, is_nan(pass, spreads_nan ? a : b), a, result);
}

/* Floats from 2^fraction_bits up are integers, so adding that constant rounds a smaller one. */
static Value round_to_whole(Legalizer *pass, Opcode opcode, Value x)
{
    Type type = type_here(pass, x);
    Value one = real(pass, type, 1);
    Value large = float_power_of_two(pass, type, type_fraction_bits(type));
    Value size = unary(pass, OP_FABS, x);
    Value whole = binary(pass, OP_FSUB, binary(pass, OP_FADD, size, large), large);
    if (opcode == OP_ROUND) {
        Value was_tie =
            compare(pass, IF_EQUAL, binary(pass, OP_FSUB, size, whole), real(pass, type, 0.5));
        whole = choose(pass, was_tie, binary(pass, OP_FADD, whole, one), whole);
    } else if (opcode == OP_FTRUNC || opcode == OP_FLOOR || opcode == OP_CEIL) {
        Value aim = opcode == OP_FTRUNC ? size : x;
        whole = binary(pass, OP_COPYSIGN, whole, aim);
        Value went_past = compare(pass, opcode == OP_CEIL ? IF_LESS : IF_GREATER, whole, aim);
        whole = choose(pass, went_past,
                       binary(pass, opcode == OP_CEIL ? OP_FADD : OP_FSUB, whole, one), whole);
    }
    whole = binary(pass, OP_COPYSIGN, whole, x);
    return choose(pass, compare(pass, IF_LESS, size, large), whole, x);
}

enum { PRODUCT, SQUARE, BITS_LEFT };

static void multiply_by_next_square(Legalizer *pass, Value state[3])
{
    Value is_wanted = convert(pass, OP_TRUNC, TYPE_I1, state[BITS_LEFT]);
    state[PRODUCT] = choose(pass, is_wanted, binary(pass, OP_FMUL, state[PRODUCT], state[SQUARE]),
                            state[PRODUCT]);
    state[SQUARE] = binary(pass, OP_FMUL, state[SQUARE], state[SQUARE]);
    state[BITS_LEFT] = binary_with(pass, OP_LSHR, state[BITS_LEFT], 1);
}

static Value integer_power(Legalizer *pass, Value base, Value exponent)
{
    Value one = real(pass, type_here(pass, base), 1);
    exponent = resize(pass, OP_SEXT, TYPE_I32, exponent);
    Value state[] = {one, base, unary(pass, OP_ABS, exponent)};
    if (opcode_of(pass->body, exponent) == OP_CONSTANT) {
        while (!constant_is_zero(pass->body, state[BITS_LEFT]))
            multiply_by_next_square(pass, state);
    } else {
        ControlRegion loop = start_loop(pass, state, 3);
        multiply_by_next_square(pass, state);
        end_loop(pass, loop, compare_with(pass, PREDICATE_NE, state[BITS_LEFT], 0), state);
    }
    Value inverse = binary(pass, OP_FDIV, one, state[PRODUCT]);
    return choose(pass, compare_with(pass, PREDICATE_SLT, exponent, 0), inverse, state[PRODUCT]);
}

static Value multiply_add(Legalizer *pass, Instruction instruction)
{
    bool may_fuse = pass->target->contraction != CONTRACT_NEVER;
    const LegalityRow *sum = find_action(pass, &(Instruction){.opcode = OP_FADD}, instruction.type);
    bool fuses = may_fuse && has_operation(pass, OP_FMA, instruction.type);
    if (may_fuse && !fuses && sum && sum->action == ACTION_PROMOTE)
        return promote_float(pass, instruction, sum->through);
    Instruction first = instruction;
    first.opcode = fuses ? OP_FMA : OP_FMUL;
    if (fuses)
        return lower(pass, first);
    first.c = NO_VALUE;
    Value product = lower(pass, first);
    return lower(pass, (Instruction){.opcode = OP_FADD,
                                     .flags = instruction.flags,
                                     .type = instruction.type,
                                     .a = product,
                                     .b = instruction.c});
}

Value expand_float(Legalizer *pass, Instruction instruction)
{
    switch (instruction.opcode) {
    case OP_FNEG:
    case OP_FABS:
    case OP_COPYSIGN: return change_sign_bits(pass, instruction);
    case OP_ARITHMETIC_FENCE: return unary(pass, OP_FREEZE, instruction.a);
    case OP_FMULADD: return multiply_add(pass, instruction);
    case OP_MINNUM:
    case OP_MAXNUM:
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_MINIMUMNUM:
    case OP_MAXIMUMNUM: return extreme(pass, instruction);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_FTRUNC:
    case OP_RINT:
    case OP_NEARBYINT:
    case OP_ROUNDEVEN:
    case OP_ROUND: return round_to_whole(pass, instruction.opcode, instruction.a);
    case OP_CANONICALIZE:
        return binary(pass, OP_FMUL, instruction.a, real(pass, instruction.type, 1));
    case OP_POWI: return integer_power(pass, instruction.a, instruction.b);
    case OP_LDEXP:
    case OP_FREXP_FRACTION:
    case OP_FREXP_EXPONENT: return soft_scale(pass, instruction);
    case OP_FCMP: return soft_compare(pass, instruction);
    case OP_IS_FPCLASS: return soft_classify(pass, instruction);
    default: refuse(pass, &instruction);
    }
}
