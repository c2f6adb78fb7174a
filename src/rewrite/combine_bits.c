/* Combines logic, shifts and truncations. */
#include "ir/known_bits.h"
#include "rewrite/combiner.h"

enum { DEEPEST_BYTE_TREE = 8, NO_BYTE = 0xFF };

/* Two comparisons of the same operands are one, whose outcomes the logic gives. */
static Value merge_comparisons(Combiner *combiner, Opcode logic, Instruction a, Instruction b)
{
    if (a.a == b.b && a.b == b.a)
        b.detail = (uint8_t)predicate_swapped(b.detail);
    else if (a.a != b.a || a.b != b.b)
        return NO_VALUE;
    uint32_t all = PREDICATE_ORDERED | (a.opcode == OP_FCMP ? IF_UNORDERED : 0);
    uint32_t sign = (a.detail | b.detail) & AS_SIGNED;
    if ((predicate_is_ordering(a.detail) && (a.detail & AS_SIGNED) != sign) ||
        (predicate_is_ordering(b.detail) && (b.detail & AS_SIGNED) != sign) ||
        (a.flags ^ b.flags) & KEEP_SUBNORMALS)
        return NO_VALUE;
    uint32_t outcomes = all & (logic == OP_AND  ? a.detail & b.detail
                               : logic == OP_OR ? a.detail | b.detail
                                                : a.detail ^ b.detail);
    if (outcomes == 0 || outcomes == all)
        return number(combiner, a.type, outcomes ? -1 : 0);
    a.detail = (uint8_t)(outcomes | (predicate_is_ordering(outcomes) ? sign : 0));
    a.flags &= b.flags;
    return combine(combiner, a);
}

/* What holds for `and`, `or` and `xor` alike, of two operands with the same opcode. */
OUT_OF_LINE static Value combine_like_operands(Combiner *combiner, const Instruction *logic)
{
    Instruction a = definition(combiner, logic->a), b = definition(combiner, logic->b);
    if (a.opcode == OP_ICMP || a.opcode == OP_FCMP)
        return merge_comparisons(combiner, logic->opcode, a, b);
    Type source = is_extension(a.opcode) ? type_of(combiner->body, a.a) : TYPE_VOID;
    if (type_element(source) != TYPE_I1 || type_of(combiner->body, b.a) != source)
        return NO_VALUE;
    return combined_unary(combiner, a.opcode, a.type,
                          combined_binary(combiner, logic->opcode, a.a, b.a));
}

/* Logic on a value and `inner`, which is logic on that value in turn. */
static Value absorb(Combiner *combiner, const Instruction *logic, Value value, Value inner)
{
    const Instruction *nested = at(combiner->body, inner);
    bool is_logic = nested->opcode == OP_AND || nested->opcode == OP_OR || nested->opcode == OP_XOR;
    Value rest = is_logic ? other_operand(nested, value) : NO_VALUE;
    if (!rest)
        return NO_VALUE;
    if (logic->opcode == OP_XOR)
        return nested->opcode == OP_XOR ? rest : NO_VALUE;
    /* Logic on truth values may stand for a select, which hides that `inner` is poison. */
    bool may_hide_poison = (nested->flags & DISJOINT) && type_element(logic->type) == TYPE_I1;
    if (nested->opcode == OP_XOR || may_hide_poison)
        return NO_VALUE;
    return nested->opcode == logic->opcode ? inner : value;
}

/* The folder has done this much for scalars of up to 64 bits. */
OUT_OF_LINE static Value logic_with_number(Combiner *combiner, const Instruction *logic)
{
    Instruction first = definition(combiner, logic->a);
    bool is_all_ones = equals_number(combiner, logic->b, -1);
    if (constant_is_zero(combiner->body, logic->b))
        return logic->opcode == OP_AND ? logic->b : logic->a;
    if (is_all_ones && logic->opcode != OP_XOR)
        return logic->opcode == OP_AND ? logic->a : logic->b;
    if (is_all_ones && (first.opcode == OP_ICMP || first.opcode == OP_FCMP)) {
        first.detail = (uint8_t)predicate_inverted(first.opcode, first.detail);
        return combine(combiner, first);
    }
    if (first.opcode == logic->opcode && is_number(combiner, first.b))
        return combined_binary(combiner, first.opcode, first.a,
                               combined_binary(combiner, first.opcode, first.b, logic->b));
    return NO_VALUE;
}

static Value combine_logic(Combiner *combiner, const Instruction *logic)
{
    if (value_is_constant(logic->b)) {
        if (type_is_narrow_integer(logic->type))
            return combine_through_select(combiner, logic);
        return is_number(combiner, logic->b) ? logic_with_number(combiner, logic) : NO_VALUE;
    }
    Value better = absorb(combiner, logic, logic->a, logic->b);
    if (!better)
        better = absorb(combiner, logic, logic->b, logic->a);
    if (!better && opcode_of(combiner->body, logic->a) == opcode_of(combiner->body, logic->b))
        better = combine_like_operands(combiner, logic);
    return better;
}

/* A simpler value with the same `wanted` bits, or NO_VALUE. This takes a field back out of an
 * integer that was packed from several. */
static Value without_other_fields(const Combiner *combiner, Value value, uint64_t wanted)
{
    const Body *body = combiner->body;
    const Instruction *packed = at(body, value);
    uint64_t mask;
    if (!type_is_narrow_integer(packed->type))
        return NO_VALUE;
    if (packed->opcode == OP_AND && constant_read(body, packed->b, &mask))
        return (wanted & ~mask) == 0 ? packed->a : NO_VALUE;
    EACH(index, packed->opcode == OP_OR ? 2U : 0U)
        if ((wanted & ~known_zeros(body, packed->operands[index])) == 0)
            return packed->operands[!index];
    return NO_VALUE;
}

Value combine_and(Combiner *combiner, const Instruction *logic)
{
    uint64_t mask;
    Value field = constant_read(combiner->body, logic->b, &mask)
                      ? without_other_fields(combiner, logic->a, mask)
                      : NO_VALUE;
    return field ? combined_binary(combiner, OP_AND, field, logic->b)
                 : combine_logic(combiner, logic);
}

/* Whether an amount is `width - other` or, modulo the width, `-other`; the masks may be spelled
 * out. Returns `other` without its mask, or NO_VALUE. */
static Value complementary_amount(const Combiner *combiner, Value amount, Value other,
                                  uint32_t width)
{
    Value amounts[] = {amount, other};
    EACH(index, 2) {
        const Instruction *bare = at(combiner->body, amounts[index]);
        if (bare->opcode == OP_ZEXT && type_bits(type_of(combiner->body, bare->a)) >= 8)
            bare = at(combiner->body, amounts[index] = bare->a);
        if (bare->opcode == OP_AND && equals_number(combiner, bare->b, width - 1))
            amounts[index] = bare->a;
    }
    const Instruction *difference = at(combiner->body, amounts[0]);
    int64_t total;
    bool is_complement = difference->opcode == OP_SUB && difference->b == amounts[1] &&
                         read_number(combiner, difference->a, &total) && total % width == 0;
    return is_complement ? amounts[1] : NO_VALUE;
}

Value combine_funnel_shift(Combiner *combiner, const Instruction *join)
{
    bool is_left_first = is_a(combiner, join->a, OP_SHL);
    Instruction left = definition(combiner, is_left_first ? join->a : join->b);
    Instruction right = definition(combiner, is_left_first ? join->b : join->a);
    if (left.opcode != OP_SHL || right.opcode != OP_LSHR ||
        (join->type != TYPE_I32 && join->type != TYPE_I64))
        return NO_VALUE;
    uint32_t width = type_bits(join->type);
    Instruction funnel = {.opcode = OP_FSHL, .type = join->type, .a = left.a, .b = right.a};
    uint64_t up, down;
    if (constant_read(combiner->body, left.b, &up) &&
        constant_read(combiner->body, right.b, &down)) {
        funnel.c = left.b;
        return up + down == width ? build(combiner->builder, funnel) : NO_VALUE;
    }
    /* A rotation by nothing joins two copies of the value, which only `or` leaves as it is. */
    if (left.a != right.a || join->opcode != OP_OR)
        return NO_VALUE;
    funnel.c = complementary_amount(combiner, right.b, left.b, width);
    if (!funnel.c) {
        funnel.opcode = OP_FSHR;
        funnel.c = complementary_amount(combiner, left.b, right.b, width);
    }
    if (!funnel.c)
        return NO_VALUE;
    funnel.c = combined_resize(combiner, OP_ZEXT, join->type, funnel.c);
    return build(combiner->builder, funnel);
}

/* Which byte of `*source` one byte of the value is, or NO_BYTE if it is zero. The first leaf that
 * is met becomes the source; false if another is met. */
static bool trace_byte(const Combiner *combiner, Value value, uint32_t *byte, Value *source,
                       uint32_t depth)
{
    const Instruction *step = at(combiner->body, value);
    uint64_t bits = 0;
    bool has_constant = depth > 0 && OPCODE_INFO[step->opcode].operands == 2 &&
                        constant_read(combiner->body, step->b, &bits);
    uint32_t other = *byte;
    if (has_constant && (step->opcode == OP_SHL || step->opcode == OP_LSHR) && bits % 8 == 0) {
        uint64_t moved = step->opcode == OP_SHL ? *byte - bits / 8 : *byte + bits / 8;
        *byte = moved < type_bits(step->type) / 8 ? (uint32_t)moved : NO_BYTE;
    } else if (has_constant && step->opcode == OP_AND) {
        uint8_t mask = (uint8_t)(bits >> *byte * 8);
        if (mask != 0 && mask != 0xFF)
            return false;
        *byte = mask ? *byte : NO_BYTE;
    } else if (depth > 0 && step->opcode == OP_OR) {
        if (!trace_byte(combiner, step->a, byte, source, depth - 1) ||
            !trace_byte(combiner, step->b, &other, source, depth - 1) ||
            (*byte != NO_BYTE && other != NO_BYTE))
            return false;
        *byte = min_u32(*byte, other);
        return true;
    } else {
        *source = *source ? *source : value;
        return *source == value;
    }
    return *byte == NO_BYTE || trace_byte(combiner, step->a, byte, source, depth - 1);
}

/* The bytes of one integer, put together in their own order or in the opposite one. */
static Value join_bytes(Combiner *combiner, const Instruction *join)
{
    if ((join->type != TYPE_I32 && join->type != TYPE_I64) ||
        !(is_a(combiner, join->a, OP_OR) || is_a(combiner, join->b, OP_OR)))
        return NO_VALUE;
    uint32_t count = type_bits(join->type) / 8;
    Value source = NO_VALUE;
    bool is_same = true, is_swapped = true;
    EACH(place, count) {
        uint32_t a = place, b = place;
        if (!trace_byte(combiner, join->a, &a, &source, DEEPEST_BYTE_TREE) ||
            !trace_byte(combiner, join->b, &b, &source, DEEPEST_BYTE_TREE) ||
            max_u32(a, b) != NO_BYTE)
            return NO_VALUE;
        is_same &= min_u32(a, b) == place;
        is_swapped &= min_u32(a, b) == count - 1 - place;
        if (!is_same && !is_swapped)
            return NO_VALUE;
    }
    return is_same ? source : combined_unary(combiner, OP_BSWAP, join->type, source);
}

/* Of `x & sext(condition)`: returns the condition, and sets `*masked` to x. Else NO_VALUE. */
static Value mask_condition(const Combiner *combiner, Value value, Value *masked)
{
    const Instruction *logic = at(combiner->body, value);
    EACH(index, 2) {
        const Instruction *mask = at(combiner->body, logic->operands[index]);
        *masked = logic->operands[!index];
        if (mask->opcode == OP_SEXT && type_element(type_of(combiner->body, mask->a)) == TYPE_I1)
            return mask->a;
    }
    return NO_VALUE;
}

/* OpenCL and SIMD code spell a select with a mask and its complement. Narrow lanes are left to
 * that, since one mask serves a register of them. */
static Value combine_blend(Combiner *combiner, const Instruction *join)
{
    Value if_true, if_false;
    Value condition = mask_condition(combiner, join->a, &if_true);
    Value opposite = mask_condition(combiner, join->b, &if_false);
    if (!condition || !opposite || type_element_bits(join->type) < 32 ||
        combined_not(combiner, condition) != opposite)
        return NO_VALUE;
    return combined_choice(combiner, condition, if_true, if_false);
}

/* Whether the instruction keeps some bits of `*source` where they are, and which. */
static bool read_field(const Body *body, const Instruction *field, Value *source, uint64_t *mask)
{
    *source = field->a;
    if (field->opcode == OP_AND)
        return constant_read(body, field->b, mask);
    const Instruction *down = at(body, field->a);
    uint64_t amount;
    if (down->opcode != OP_LSHR || down->b != field->b || !constant_read(body, field->b, &amount) ||
        amount >= type_bits(field->type))
        return false;
    *source = down->a;
    *mask = low_mask(type_bits(field->type)) & ~low_mask((uint32_t)amount);
    return true;
}

/* Triton cuts a thread's index into a lane and a warp, and puts them together again. */
static Value join_fields(Combiner *combiner, const Instruction *join)
{
    Value sources[2];
    uint64_t masks[2];
    EACH(index, 2) {
        const Instruction *field = at(combiner->body, join->operands[index]);
        if ((field->opcode != OP_AND && field->opcode != OP_SHL) ||
            !type_is_narrow_integer(field->type) ||
            !read_field(combiner->body, field, &sources[index], &masks[index]))
            return NO_VALUE;
    }
    if (sources[0] != sources[1])
        return NO_VALUE;
    return combined_binary(combiner, OP_AND, sources[0],
                           constant_bits(combiner->function, join->type, masks[0] | masks[1]));
}

Value combine_or(Combiner *combiner, const Instruction *logic)
{
    Value better = join_fields(combiner, logic);
    if (better)
        return better;
    if (is_a(combiner, logic->a, OP_LSHR) || is_a(combiner, logic->b, OP_LSHR))
        better = combine_funnel_shift(combiner, logic);
    if (is_a(combiner, logic->a, OP_AND) && is_a(combiner, logic->b, OP_AND))
        better = combine_blend(combiner, logic);
    if (!better && !value_is_constant(logic->b))
        better = join_bytes(combiner, logic);
    return better ? better : combine_logic(combiner, logic);
}

Value combine_xor(Combiner *combiner, const Instruction *logic)
{
    Instruction mask = definition(combiner, logic->a);
    if (mask.opcode == OP_SEXT && type_element(type_of(combiner->body, mask.a)) == TYPE_I1 &&
        equals_number(combiner, logic->b, -1))
        return combined_unary(combiner, OP_SEXT, mask.type, combined_not(combiner, mask.a));
    /* Triton's layouts spell an offset so, and an address can absorb it only as a sum. */
    uint64_t bits;
    if (type_is_narrow_integer(logic->type) && constant_read(combiner->body, logic->b, &bits) &&
        bits != low_mask(type_bits(logic->type)) &&
        (bits & ~known_zeros(combiner->body, logic->a)) == 0)
        return combined_with_flags(combiner, OP_OR, DISJOINT, logic->a, logic->b);
    Value better = NO_VALUE;
    if (is_a(combiner, logic->a, OP_LSHR) || is_a(combiner, logic->b, OP_LSHR))
        better = combine_funnel_shift(combiner, logic);
    return better ? better : combine_logic(combiner, logic);
}

/* Whether the shift drops only bits that the opposite one brings back. */
static bool is_lossless(const Body *body, const Instruction *shift, uint32_t amount,
                        Opcode opposite)
{
    uint32_t room = type_element_bits(shift->type) - amount;
    switch (opposite) {
    case OP_SHL: return shift->flags & EXACT;
    case OP_ASHR: return (shift->flags & NO_SIGNED_WRAP) || signed_width(body, shift->a) <= room;
    default: return (shift->flags & NO_UNSIGNED_WRAP) || unsigned_width(body, shift->a) <= room;
    }
}

/* A right shift of a left shift that lost no bits, or the other way round. */
static Value undo_shift(Combiner *combiner, const Instruction *second, const Instruction *first,
                        int64_t amount)
{
    int64_t earlier;
    if (!read_number(combiner, first->b, &earlier) || earlier < 0 ||
        earlier >= type_element_bits(first->type))
        return NO_VALUE;
    if (!is_lossless(combiner->body, first, (uint32_t)earlier, second->opcode))
        return NO_VALUE;
    /* What is left of the longer shift promises no more than the whole did. */
    const Instruction *longer = amount > earlier ? second : first;
    return combined_with_flags(
        combiner, longer->opcode, longer->flags, first->a,
        number(combiner, first->type, amount > earlier ? amount - earlier : earlier - amount));
}

Value combine_shift(Combiner *combiner, const Instruction *shift)
{
    int64_t amount, earlier;
    uint32_t width = type_element_bits(shift->type);
    if (!value_is_constant(shift->b))
        return constant_is_zero(combiner->body, shift->a) ? shift->a : NO_VALUE;
    Instruction first = definition(combiner, shift->a);
    if (first.opcode == OP_SELECT)
        return combine_through_select(combiner, shift);
    if (!read_number(combiner, shift->b, &amount) || amount < 0 || amount >= width)
        return NO_VALUE;
    if (amount == 0)
        return shift->a;
    if (first.opcode == shift->opcode && read_number(combiner, first.b, &earlier) && earlier >= 0 &&
        earlier < width) {
        if (amount + earlier >= width && shift->opcode != OP_ASHR)
            return number(combiner, shift->type, 0);
        return combined_binary(combiner, shift->opcode, first.a,
                               number(combiner, shift->type,
                                      (int64_t)min_u64((uint64_t)(amount + earlier), width - 1)));
    }
    if (shift->opcode == OP_SHL)
        return first.opcode == OP_LSHR || first.opcode == OP_ASHR
                   ? undo_shift(combiner, shift, &first, amount)
                   : NO_VALUE;
    if (first.opcode == OP_SHL)
        return undo_shift(combiner, shift, &first, amount);
    if (first.opcode == OP_ZEXT && amount >= type_element_bits(type_of(combiner->body, first.a)))
        return number(combiner, shift->type, 0);
    Value field = first.opcode == OP_OR || first.opcode == OP_AND
                      ? without_other_fields(combiner, shift->a,
                                             low_mask(width) & ~low_mask((uint32_t)amount))
                      : NO_VALUE;
    return field ? combined_binary(combiner, shift->opcode, field, shift->b) : NO_VALUE;
}

/* Whether it takes no instruction to truncate the value to the type. */
static bool is_narrow_already(const Combiner *combiner, Value value, Type type)
{
    const Instruction *extension = at(combiner->body, value);
    return is_number(combiner, value) ||
           (is_extension(extension->opcode) && type_of(combiner->body, extension->a) == type);
}

Value combine_truncation(Combiner *combiner, const Instruction *cast)
{
    Instruction wide = definition(combiner, cast->a);
    Value field = NO_VALUE;
    switch (wide.opcode) {
    case OP_ZEXT:
    case OP_SEXT: return combined_resize(combiner, wide.opcode, cast->type, wide.a);
    case OP_AND:
    case OP_OR:
        field = without_other_fields(combiner, cast->a, low_mask(type_element_bits(cast->type)));
        if (field)
            return combined_unary(combiner, OP_TRUNC, cast->type, field);
        break;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_XOR: break;
    default: return combine_through_select(combiner, cast);
    }
    /* The low bits of a result depend only on the low bits of the operands. Narrower arithmetic
     * than a word's is no cheaper, but logic on truth values is. */
    bool gains = type_element_bits(cast->type) >= 32 || type_element(cast->type) == TYPE_I1;
    if (!gains || !is_narrow_already(combiner, wide.a, cast->type) ||
        !is_narrow_already(combiner, wide.b, cast->type))
        return NO_VALUE;
    Value a = combined_unary(combiner, OP_TRUNC, cast->type, wide.a);
    return combined_binary(combiner, wide.opcode, a,
                           combined_unary(combiner, OP_TRUNC, cast->type, wide.b));
}

/* A GPU has no registers for bytes, so one that is cut from a word is better masked where it is. */
Value combine_zero_extension(Combiner *combiner, const Instruction *cast)
{
    Instruction cut = definition(combiner, cast->a);
    if (cut.opcode != OP_TRUNC)
        return combine_through_select(combiner, cast);
    if (cut.type != TYPE_I8 || type_of(combiner->body, cut.a) != TYPE_I32 ||
        type_bits(cast->type) < 32)
        return NO_VALUE;
    Value byte = combined_binary(combiner, OP_AND, cut.a, number(combiner, TYPE_I32, UINT8_MAX));
    return combined_resize(combiner, OP_ZEXT, cast->type, byte);
}

/* The top field of an integer takes its sign along as it is shifted down. */
static Value extend_top_field(Combiner *combiner, const Instruction *cast)
{
    Instruction cut = definition(combiner, cast->a);
    Instruction shift = definition(combiner, cut.opcode == OP_TRUNC ? cut.a : NO_VALUE);
    if (shift.opcode != OP_LSHR || shift.type != cast->type ||
        !equals_number(combiner, shift.b,
                       type_element_bits(cast->type) - type_element_bits(cut.type)))
        return NO_VALUE;
    return combined_binary(combiner, OP_ASHR, shift.a, shift.b);
}

/* A natural number is always extended with zeros, so that equal indices look equal. */
Value combine_sign_extension(Combiner *combiner, const Instruction *cast)
{
    Value field = extend_top_field(combiner, cast);
    if (field)
        return field;
    if (unsigned_width(combiner->body, cast->a) >=
        type_element_bits(type_of(combiner->body, cast->a)))
        return combine_through_select(combiner, cast);
    return combine(
        combiner,
        (Instruction){.opcode = OP_ZEXT, .flags = NON_NEGATIVE, .type = cast->type, .a = cast->a});
}
