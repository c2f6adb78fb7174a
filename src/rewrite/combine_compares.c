/* Combines comparisons of integers and pointers. */
#include "ir/fold.h"
#include "rewrite/combiner.h"

static bool is_equality(const Instruction *compare)
{
    return !predicate_is_ordering(compare->detail);
}

static Value answer(const Combiner *combiner, const Instruction *compare, bool is_true)
{
    return number(combiner, compare->type, is_true ? -1 : 0);
}

/* A truth value, which stands for the two constants, against a third. */
static Value compare_truth(Combiner *combiner, const Instruction *compare, Value truth,
                           Value if_true)
{
    Type type = type_of(combiner->body, compare->b);
    bool holds[] = {
        numbers_compare(combiner, compare->detail, number(combiner, type, 0), compare->b),
        numbers_compare(combiner, compare->detail, if_true, compare->b)};
    if (holds[0] == holds[1])
        return answer(combiner, compare, holds[0]);
    return holds[1] ? truth : combined_not(combiner, truth);
}

/* An extension compared with another of its kind, or with a constant that fits, need not be made.
 */
static Value compare_extension(Combiner *combiner, const Instruction *compare, Instruction a)
{
    Type narrow = type_of(combiner->body, a.a);
    uint32_t bits = type_element_bits(narrow);
    Instruction other = definition(combiner, compare->b);
    bool has_number =
        is_number(combiner, compare->b) && type_element_bits(a.type) <= WIDEST_EVALUATED;
    if (bits == 1 && has_number)
        return compare_truth(combiner, compare, a.a,
                             number(combiner, a.type, a.opcode == OP_SEXT ? -1 : 1));
    if (bits == 1 && is_equality(compare) && other.opcode == a.opcode &&
        type_of(combiner->body, other.a) == narrow) {
        Value second = compare->detail == PREDICATE_EQ ? combined_not(combiner, other.a) : other.a;
        return combined_binary(combiner, OP_XOR, a.a, second);
    }
    if (bits != 16 && bits != 32 && bits != 64)
        return NO_VALUE;
    Value b = other.a;
    if (has_number) {
        b = combined_unary(combiner, OP_TRUNC, narrow, compare->b);
        if (combined_unary(combiner, a.opcode, a.type, b) != compare->b)
            return NO_VALUE;
    } else if (other.opcode != a.opcode || type_of(combiner->body, b) != narrow) {
        return NO_VALUE;
    }
    return combined_comparison(
        combiner, compare->detail & (a.opcode == OP_ZEXT ? PREDICATE_ORDERED : ~0U), a.a, b);
}

/* The test of a three-way comparison's result is a test of its operands. */
static Value compare_ordering(Combiner *combiner, const Instruction *compare, Instruction ordering)
{
    static const uint32_t OUTCOMES[] = {IF_LESS, IF_EQUAL, IF_GREATER};
    uint32_t predicate = 0;
    if (type_element_bits(ordering.type) > WIDEST_EVALUATED)
        return NO_VALUE;
    EACH(index, COUNT_OF(OUTCOMES))
        if (numbers_compare(combiner, compare->detail,
                            number(combiner, ordering.type, (int64_t)index - 1), compare->b))
            predicate |= OUTCOMES[index];
    if (predicate == 0 || predicate == PREDICATE_ORDERED)
        return answer(combiner, compare, predicate);
    if (ordering.opcode == OP_SCMP && predicate_is_ordering(predicate))
        predicate |= AS_SIGNED;
    return combined_comparison(combiner, predicate, ordering.a, ordering.b);
}

/* With a constant among its choices, a select's test is logic on its condition. After a test of
 * order the select itself is usually wanted, so that needs two constants to gain. */
static Value compare_select(Combiner *combiner, const Instruction *compare, Instruction select)
{
    if (compare->type != TYPE_I1 ||
        !(is_number(combiner, select.b) || is_number(combiner, select.c)))
        return NO_VALUE;
    if (!is_equality(compare))
        return combine_through_select(combiner, compare);
    Value if_true = combined_comparison(combiner, compare->detail, select.b, compare->b);
    return combined_choice(combiner, select.a, if_true,
                           combined_comparison(combiner, compare->detail, select.c, compare->b));
}

/* Whether the operation's flags let it be undone on both sides of the comparison. */
static bool keeps_order(const Instruction *compare, const Instruction *operation)
{
    return is_equality(compare) ||
           (operation->flags & (compare->detail & AS_SIGNED ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP));
}

/* Moves a constant term to the other side. A loop's test of its next counter stays, or the counter
 * would live on beside it. */
static Value compare_sum(Combiner *combiner, const Instruction *compare, Instruction sum)
{
    if (!is_number(combiner, sum.b) || !keeps_order(compare, &sum) || is_a(combiner, sum.a, OP_PHI))
        return NO_VALUE;
    Value bound = combined_binary(combiner, OP_SUB, compare->b, sum.b);
    uint32_t sign = compare->detail & AS_SIGNED;
    bool goes_down =
        numbers_compare(combiner, sign | IF_GREATER, sum.b, number(combiner, sum.type, 0));
    bool is_exact =
        numbers_compare(combiner, sign | (goes_down ? IF_LESS : IF_GREATER), bound, compare->b);
    return is_exact || is_equality(compare)
               ? combined_comparison(combiner, compare->detail, sum.a, bound)
               : NO_VALUE;
}

/* What a minimum's or maximum's constant does to a test against another constant. */
typedef enum { LIMIT_UNKNOWN, LIMIT_HAS_NO_SAY, LIMIT_DECIDES } Limit;

static Limit judge_limit(const Combiner *combiner, uint32_t predicate, const Instruction *extremum,
                         Value bound)
{
    bool is_signed = extremum->opcode == OP_SMIN || extremum->opcode == OP_SMAX;
    bool is_minimum = extremum->opcode == OP_SMIN || extremum->opcode == OP_UMIN;
    if (!predicate_is_ordering(predicate) || is_signed != !!(predicate & AS_SIGNED) ||
        !is_number(combiner, extremum->b) || !is_number(combiner, bound) ||
        type_element_bits(extremum->type) > WIDEST_EVALUATED)
        return LIMIT_UNKNOWN;
    bool either_suffices = is_minimum == !!(predicate & IF_LESS);
    return numbers_compare(combiner, predicate, extremum->b, bound) == either_suffices
               ? LIMIT_DECIDES
               : LIMIT_HAS_NO_SAY;
}

bool ignores_limit(const Combiner *combiner, uint32_t predicate, const Instruction *extremum,
                   Value bound)
{
    return judge_limit(combiner, predicate, extremum, bound) == LIMIT_HAS_NO_SAY;
}

static Value compare_extremum(Combiner *combiner, const Instruction *compare, Instruction extremum)
{
    switch (judge_limit(combiner, compare->detail, &extremum, compare->b)) {
    case LIMIT_HAS_NO_SAY:
        return combined_comparison(combiner, compare->detail, extremum.a, compare->b);
    case LIMIT_DECIDES:
        return answer(combiner, compare,
                      numbers_compare(combiner, compare->detail, extremum.b, compare->b));
    default: return NO_VALUE;
    }
}

/* Whether it lies within an alloca or a variable that is sure to exist, or some way into any
 * object, as a generic address. */
static bool is_never_null(const Combiner *combiner, Value pointer)
{
    const Instruction *base = at(combiner->body, pointer);
    int64_t offset;
    if (base->type != type_pointer(0))
        return false;
    if (base->opcode == OP_PTRADD && (base->flags & IN_BOUNDS)) {
        if (read_number(combiner, base->b, &offset) && offset > 0)
            return true;
        base = at(combiner->body, base->a);
    }
    if (base->opcode == OP_ADDRESS)
        return constant_payload(base) == 0 &&
               module_symbol(combiner->function->module, base->c)->kind == SYMBOL_VARIABLE &&
               module_symbol(combiner->function->module, base->c)->is_defined;
    return base->opcode == OP_ALLOCA;
}

/* The machine masks and tests in one instruction, so bits need not be shifted down first. */
static Value test_bits_in_place(Combiner *combiner, const Instruction *compare, Instruction masked)
{
    Instruction shift = definition(combiner, masked.a);
    uint64_t mask, amount;
    if ((shift.opcode != OP_LSHR && shift.opcode != OP_ASHR) || masked.type != TYPE_I32 ||
        !constant_read(combiner->body, masked.b, &mask) ||
        !constant_read(combiner->body, shift.b, &amount) || amount >= 32 || mask << amount >> 32)
        return NO_VALUE;
    Value bits = combined_binary(combiner, OP_AND, shift.a,
                                 constant_bits(combiner->function, TYPE_I32, mask << amount));
    return combined_comparison(combiner, compare->detail, bits, compare->b);
}

static Value compare_with_zero(Combiner *combiner, const Instruction *compare, Instruction a)
{
    uint32_t exponent;
    int64_t flipped;
    bool is_signed = compare->detail & AS_SIGNED;
    switch (a.opcode) {
    case OP_SUB:
        return is_equality(compare) || (is_signed && keeps_order(compare, &a))
                   ? combined_comparison(combiner, compare->detail, a.a, a.b)
                   : NO_VALUE;
    case OP_XOR:
        return (compare->detail == PREDICATE_SLT || compare->detail == PREDICATE_SGE) &&
                       read_number(combiner, a.b, &flipped) && flipped >= 0
                   ? combined_comparison(combiner, compare->detail, a.a, compare->b)
                   : NO_VALUE;
    case OP_PTRTOINT:
        return is_equality(compare) && a.type == TYPE_I64 && is_never_null(combiner, a.a)
                   ? answer(combiner, compare, compare->detail == PREDICATE_NE)
                   : NO_VALUE;
    case OP_AND: return is_equality(compare) ? test_bits_in_place(combiner, compare, a) : NO_VALUE;
    case OP_SREM:
        if (!is_equality(compare) || !read_power_of_two(combiner, a.b, &exponent))
            return NO_VALUE;
        return combined_comparison(combiner, compare->detail,
                                   combined_binary(combiner, OP_UREM, a.a, a.b), compare->b);
    default: return NO_VALUE;
    }
}

static Value compare_with_number(Combiner *combiner, const Instruction *compare, Instruction a)
{
    if (type_element(a.type) == TYPE_I1)
        return compare_truth(combiner, compare, compare->a, number(combiner, a.type, -1));
    switch (a.opcode) {
    case OP_UCMP:
    case OP_SCMP: return compare_ordering(combiner, compare, a);
    case OP_SELECT: return compare_select(combiner, compare, a);
    case OP_ADD: return compare_sum(combiner, compare, a);
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: return compare_extremum(combiner, compare, a);
    default:
        return constant_is_zero(combiner->body, compare->b)
                   ? compare_with_zero(combiner, compare, a)
                   : NO_VALUE;
    }
}

/* Two pointers from one base compare as their offsets do: for order, if they stay in its object. */
static Value compare_pointers(Combiner *combiner, const Instruction *compare, Instruction a)
{
    Instruction b = definition(combiner, compare->b);
    if (is_equality(compare) && constant_is_zero(combiner->body, compare->b) &&
        is_never_null(combiner, compare->a))
        return answer(combiner, compare, compare->detail == PREDICATE_NE);
    if (a.opcode == OP_ADDRESS && b.opcode == OP_ADDRESS && a.c == b.c && is_equality(compare) &&
        (uint32_t)(constant_payload(&a) ^ constant_payload(&b)) != 0)
        return answer(combiner, compare, compare->detail == PREDICATE_NE);
    if ((a.opcode != OP_PTRADD && b.opcode != OP_PTRADD) || (compare->detail & AS_SIGNED))
        return NO_VALUE;
    Value zero = number(combiner, type_without_pointers(combiner->function->types, a.type), 0);
    if (b.opcode == OP_PTRADD && b.a == compare->a)
        a = (Instruction){.opcode = OP_PTRADD, .flags = IN_BOUNDS, .a = b.a, .b = zero};
    else if (a.opcode == OP_PTRADD && a.a == compare->b)
        b = (Instruction){.opcode = OP_PTRADD, .flags = IN_BOUNDS, .a = a.a, .b = zero};
    if (a.opcode != b.opcode || a.a != b.a)
        return NO_VALUE;
    if (is_equality(compare))
        return combined_comparison(combiner, compare->detail, a.b, b.b);
    return a.flags & b.flags & IN_BOUNDS
               ? combined_comparison(combiner, compare->detail | AS_SIGNED, a.b, b.b)
               : NO_VALUE;
}

/* The same term on both sides cancels. */
static Value compare_sums(Combiner *combiner, const Instruction *compare, Instruction a)
{
    Instruction b = definition(combiner, compare->b);
    if (b.opcode != OP_ADD || !keeps_order(compare, &a) || !keeps_order(compare, &b))
        return NO_VALUE;
    Value rest = value_is_constant(b.a) ? NO_VALUE : other_operand(&a, b.a);
    return rest ? combined_comparison(combiner, compare->detail, rest, b.b) : NO_VALUE;
}

Value combine_compare(Combiner *combiner, const Instruction *compare)
{
    Instruction a = definition(combiner, compare->a);
    if (type_is_pointer(a.type))
        return a.opcode == OP_SELECT ? combine_through_select(combiner, compare)
                                     : compare_pointers(combiner, compare, a);
    if (is_extension(a.opcode))
        return compare_extension(combiner, compare, a);
    if (is_number(combiner, compare->b))
        return compare_with_number(combiner, compare, a);
    return a.opcode == OP_ADD ? compare_sums(combiner, compare, a) : NO_VALUE;
}
