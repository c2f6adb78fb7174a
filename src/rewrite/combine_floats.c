/* Combines floating-point arithmetic and conversions. Every rule gives the same number, with the
 * same sign of zero, unless it names the fast-math flags that let it differ. As in LLVM, dropping
 * an operation may leave a NaN signalling, or a subnormal number unflushed. */
#include <math.h>

#include "ir/known_bits.h"
#include "rewrite/combiner.h"
#include "spec/spec.h"

static bool read_real(const Combiner *combiner, Value value, double *result)
{
    return value_is_constant(value) &&
           constant_read_real(combiner->body, uniform_lane(combiner, value), result);
}

static bool has_flags(const Instruction *instruction, uint16_t flags)
{
    return (instruction->flags & flags) == flags;
}

static bool is_from_integer(const Instruction *conversion)
{
    return conversion->opcode == OP_SITOFP || conversion->opcode == OP_UITOFP;
}

static Value with_operands(Combiner *combiner, const Instruction *instruction, Value a, Value b)
{
    Instruction changed = *instruction;
    changed.a = a;
    changed.b = b;
    return combine(combiner, changed);
}

/* (x + c) + d as x + (c + d), and likewise for products. */
static Value reassociate(Combiner *combiner, const Instruction *outer)
{
    Instruction inner = definition(combiner, outer->a);
    uint16_t flags = inner.flags & outer->flags;
    if (inner.opcode != outer->opcode || outer->opcode == OP_FSUB || !(flags & ALLOW_REASSOCIATE) ||
        !(flags & NO_SIGNED_ZEROS) || !is_number(combiner, inner.b))
        return NO_VALUE;
    Value both = combined_binary(combiner, outer->opcode, inner.b, outer->b);
    double number;
    if (!read_real(combiner, both, &number) || !isfinite(number) ||
        (number == 0 && outer->opcode == OP_FMUL))
        return NO_VALUE;
    return combined_with_flags(combiner, outer->opcode, flags, inner.a, both);
}

Value combine_float_sum(Combiner *combiner, const Instruction *sum)
{
    double term;
    if (sum->opcode == OP_FSUB && read_real(combiner, sum->a, &term) && term == 0 &&
        (signbit(term) || has_flags(sum, NO_SIGNED_ZEROS)))
        return combine(combiner, (Instruction){.opcode = OP_FNEG,
                                               .flags = sum->flags & FAST_MATH,
                                               .type = sum->type,
                                               .a = sum->b});
    if (!read_real(combiner, sum->b, &term))
        return NO_VALUE;
    bool adds_negative_zero = (signbit(term) != 0) == (sum->opcode == OP_FADD);
    if (term == 0 && (adds_negative_zero || has_flags(sum, NO_SIGNED_ZEROS) ||
                      is_from_integer(at(combiner->body, sum->a))))
        return sum->a;
    return reassociate(combiner, sum);
}

Value combine_float_product(Combiner *combiner, const Instruction *product)
{
    double factor;
    if (!read_real(combiner, product->b, &factor))
        return NO_VALUE;
    if (factor == 1)
        return product->a;
    if (factor == -1)
        return combined_unary(combiner, OP_FNEG, product->type, product->a);
    if (factor == 0 && has_flags(product, NO_NANS | NO_SIGNED_ZEROS))
        return product->b;
    /* A natural number is no NaN and has no sign, and one of 64 bits is finite in single precision.
     */
    Instruction natural = definition(combiner, product->a);
    if (factor == 0 && natural.opcode == OP_UITOFP && type_element_bits(product->type) >= 32 &&
        type_element_bits(type_of(combiner->body, natural.a)) <= 64)
        return product->b;
    return reassociate(combiner, product);
}

/* Only a power of two has an exact reciprocal. */
Value combine_float_quotient(Combiner *combiner, const Instruction *quotient)
{
    double divisor;
    int exponent;
    if (!read_real(combiner, quotient->b, &divisor) || divisor == 0 || !isfinite(divisor) ||
        (fabs(frexp(divisor, &exponent)) != 0.5 && !has_flags(quotient, ALLOW_RECIPROCAL)))
        return NO_VALUE;
    Value reciprocal = constant_rounded(combiner->function, quotient->type, 1 / divisor);
    return reciprocal
               ? combined_with_flags(combiner, OP_FMUL, quotient->flags, quotient->a, reciprocal)
               : NO_VALUE;
}

Value combine_float_negation(Combiner *combiner, const Instruction *negation)
{
    const Instruction *first = at(combiner->body, negation->a);
    return first->opcode == OP_FNEG ? first->a : NO_VALUE;
}

/* Whether the function's mode treats subnormal numbers of the narrow type alike in a conversion and
 * in arithmetic. */
static bool has_plain_subnormals(const Combiner *combiner, const Instruction *instruction,
                                 Type narrow)
{
    return !combiner->function->flushes_f32 ||
           (type_element(narrow) == TYPE_F32 && !(instruction->flags & KEEP_SUBNORMALS));
}

/* The same number in a narrower type, if that takes no instruction; else NO_VALUE. */
static Value narrowed(Combiner *combiner, Value value, Type narrow)
{
    Instruction extension = definition(combiner, value);
    double number, rounded;
    if (extension.opcode == OP_FPEXT)
        return type_of(combiner->body, extension.a) == narrow &&
                       has_plain_subnormals(combiner, &extension, narrow)
                   ? extension.a
                   : NO_VALUE;
    if (!read_real(combiner, value, &number))
        return NO_VALUE;
    Value constant = constant_rounded(combiner->function, narrow, number);
    return read_real(combiner, constant, &rounded) && rounded == number ? constant : NO_VALUE;
}

/* Whether every value of the conversion's integer has a float of its own. */
static bool converts_exactly(const Combiner *combiner, const Instruction *conversion)
{
    uint32_t bits = conversion->opcode == OP_SITOFP
                        ? signed_width(combiner->body, conversion->a) - 1
                        : unsigned_width(combiner->body, conversion->a);
    return bits <= type_fraction_bits(conversion->type) + 1;
}

/* An integer keeps its sign as a float, and only zero becomes zero. */
static Value compare_converted(Combiner *combiner, const Instruction *compare,
                               Instruction conversion)
{
    double bound;
    if (!read_real(combiner, compare->b, &bound) || bound != 0)
        return NO_VALUE;
    uint32_t predicate = compare->detail & PREDICATE_ORDERED;
    if (predicate == 0 || predicate == PREDICATE_ORDERED)
        return number(combiner, compare->type, predicate ? -1 : 0);
    if (conversion.opcode == OP_SITOFP && predicate_is_ordering(predicate))
        predicate |= AS_SIGNED;
    return combined_comparison(combiner, predicate, conversion.a,
                               number(combiner, type_of(combiner->body, conversion.a), 0));
}

Value combine_float_compare(Combiner *combiner, const Instruction *compare)
{
    Instruction a = definition(combiner, compare->a);
    if (is_from_integer(&a))
        return compare_converted(combiner, compare, a);
    if (a.opcode != OP_FPEXT)
        return combine_through_select(combiner, compare);
    Type narrow = type_of(combiner->body, a.a);
    /* Some GPUs compare 16-bit floats only by extending them. */
    if (type_element_bits(narrow) < 32 || !has_plain_subnormals(combiner, compare, narrow))
        return NO_VALUE;
    Value b = narrowed(combiner, compare->b, narrow);
    return b && narrowed(combiner, compare->a, narrow) ? with_operands(combiner, compare, a.a, b)
                                                       : NO_VALUE;
}

/* Whether computing in the wide type and rounding to the narrow one gives what the narrow operation
 * does. For the basic operations, that takes twice the precision and two bits more (Figueroa, "When
 * is double rounding innocuous?"). The others here do not round at all. */
static bool may_be_narrowed(const Instruction *operation, Type narrow)
{
    switch (operation->opcode) {
    case OP_FADD:
    case OP_FSUB:
    case OP_FMUL:
    case OP_FDIV:
    case OP_SQRT: return type_fraction_bits(operation->type) >= 2 * type_fraction_bits(narrow) + 3;
    case OP_FNEG:
    case OP_FABS:
    case OP_MINNUM:
    case OP_MAXNUM:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_FTRUNC:
    case OP_RINT: return type_element(narrow) == TYPE_F32;
    default: return false;
    }
}

/* Whether the operation must be exact, and the options would approximate it in a narrower type. */
static bool would_be_approximated(const Combiner *combiner, const Instruction *operation)
{
    uint32_t modes = operation->opcode == OP_FDIV ? MODE_FULL_RANGE_DIVIDE | MODE_APPROXIMATE_DIVIDE
                     : operation->opcode == OP_SQRT ? MODE_APPROXIMATE_SQRT
                                                    : 0;
    return (combiner->modes & modes) && type_element_bits(operation->type) > 32 &&
           !has_flags(operation, ALLOW_APPROXIMATE);
}

static Value narrow_operation(Combiner *combiner, Instruction operation, const Instruction *cast)
{
    Type narrow = cast->type;
    if (!may_be_narrowed(&operation, narrow) ||
        !has_plain_subnormals(combiner, &operation, narrow) ||
        would_be_approximated(combiner, &operation))
        return NO_VALUE;
    EACH(index, OPCODE_INFO[operation.opcode].operands) {
        operation.operands[index] = narrowed(combiner, operation.operands[index], narrow);
        if (!operation.operands[index])
            return NO_VALUE;
    }
    /* The conversion was a rounding of its own, which a contraction may skip only if it says so;
     * and an error that the wide type would have hidden must not grow with the narrow type's. */
    operation.type = narrow;
    operation.flags &= NO_NANS | NO_SIGNED_ZEROS | (cast->flags & ALLOW_CONTRACT);
    return combine(combiner, operation);
}

Value combine_float_truncation(Combiner *combiner, const Instruction *cast)
{
    Instruction wide = definition(combiner, cast->a);
    if (!has_plain_subnormals(combiner, cast, cast->type))
        return NO_VALUE;
    if (wide.opcode == OP_FPEXT)
        return narrowed(combiner, cast->a, cast->type);
    if (is_from_integer(&wide) && converts_exactly(combiner, &wide))
        return combined_unary(combiner, wide.opcode, cast->type, wide.a);
    if (wide.opcode == OP_SELECT)
        return combine_through_select(combiner, cast);
    return narrow_operation(combiner, wide, cast);
}

Value combine_float_extension(Combiner *combiner, const Instruction *cast)
{
    Instruction narrow = definition(combiner, cast->a);
    if (is_from_integer(&narrow) && converts_exactly(combiner, &narrow))
        return combined_unary(combiner, narrow.opcode, cast->type, narrow.a);
    return combine_through_select(combiner, cast);
}

/* A word converts more cheaply than a longer integer. */
Value combine_to_float(Combiner *combiner, const Instruction *conversion)
{
    Instruction extension = definition(combiner, conversion->a);
    if (!is_extension(extension.opcode))
        return combine_through_select(combiner, conversion);
    if (type_element_bits(extension.type) <= 32 ||
        (extension.opcode == OP_SEXT && conversion->opcode == OP_UITOFP))
        return NO_VALUE;
    Value source = extension.a;
    if (type_element_bits(type_of(combiner->body, source)) < 32)
        source = combined_unary(combiner, extension.opcode,
                                type_with_element(extension.type, TYPE_I32), source);
    return combined_unary(combiner, extension.opcode == OP_SEXT ? OP_SITOFP : OP_UITOFP,
                          conversion->type, source);
}

/* A result that does not fit is poison, so any integer will do for it. */
Value combine_to_integer(Combiner *combiner, const Instruction *conversion)
{
    Instruction source = definition(combiner, conversion->a);
    if (source.opcode == OP_FPEXT && type_element(type_of(combiner->body, source.a)) == TYPE_F32)
        return with_operands(combiner, conversion, source.a, NO_VALUE);
    if (is_from_integer(&source) && converts_exactly(combiner, &source))
        return combined_resize(combiner, source.opcode == OP_SITOFP ? OP_SEXT : OP_ZEXT,
                               conversion->type, source.a);
    return NO_VALUE;
}
