/* Target-specific combines: source instructions that are better lowered together, or in a narrower
 * type. The operands that a combine absorbs have been lowered already, and become dead. */
#include "legalize/legalizer.h"

/* The source instruction behind an operand, if it has this opcode and no other user. */
static const Instruction *sole(const Legalizer *pass, Value old, Opcode opcode)
{
    if (value_is_constant(old) || pass->rewriter.uses[old] != 1)
        return NULL;
    const Instruction *instruction = at(pass->rewriter.old, old);
    return instruction->opcode == opcode ? instruction : NULL;
}

static bool is_word(Type type)
{
    return type_is_narrow_integer(type) && type != TYPE_I1;
}

/* Folds the extension into an extending load. Not that of a word, which would gain nothing and
 * would keep an index from being scaled by a wide multiplication. */
static Value widen_load(Legalizer *pass, const Instruction *extension)
{
    const Instruction *source = at(pass->rewriter.old, extension->a);
    Value value = source_value(pass, extension->a);
    if (opcode_of(pass->body, value) == OP_PARTS)
        value = part_at(pass, value, 0);
    Instruction *loaded = at(pass->body, value);
    if (loaded->opcode != OP_LOAD || loaded->c != source->type || source->type == TYPE_I32)
        return NO_VALUE;
    loaded->type = extension->type;
    loaded->access.is_signed = extension->opcode == OP_SEXT;
    return value;
}

static bool is_extension(const Instruction *instruction)
{
    return instruction->opcode == OP_ZEXT || instruction->opcode == OP_SEXT;
}

/* OP_UMUL_WIDE or OP_SMUL_WIDE, if the factors fit in `half` bits that way; else OP_NONE. */
static Opcode wide_multiplication(const Body *body, Value a, Value b, uint32_t half)
{
    if (opcode_of(body, a) != OP_SEXT && unsigned_width(body, a) <= half &&
        unsigned_width(body, b) <= half)
        return OP_UMUL_WIDE;
    return signed_width(body, a) <= half && signed_width(body, b) <= half ? OP_SMUL_WIDE : OP_NONE;
}

static Value multiply_halves(Legalizer *pass, Type type, Value a, Value b)
{
    Type half = type_integer(type_bits(type) / 2);
    if (value_is_constant(a) && value_is_constant(b))
        return NO_VALUE;
    Opcode opcode = wide_multiplication(pass->body, a, b, type_bits(half));
    if (opcode == OP_NONE)
        return NO_VALUE;
    a = convert(pass, OP_TRUNC, half, a);
    return lower_fields(pass, plain_head(opcode, type), a, convert(pass, OP_TRUNC, half, b),
                        NO_VALUE);
}

/* Nearly every address has one of these: an index, extended and scaled. */
static Value shift_half(Legalizer *pass, Type type, Value a, Value b)
{
    uint32_t bits = type_bits(type) / 2;
    const Instruction *extension = at(pass->body, a);
    uint64_t amount = 0;
    if (!is_extension(extension) || !constant_read(pass->body, b, &amount) || amount == 0 ||
        amount >= bits - 1)
        return NO_VALUE;
    Type half = type_integer(bits);
    if (type_here(pass, extension->a) != half)
        return multiply_halves(pass, type, a, number(pass, type, INT64_C(1) << amount));
    Opcode opcode = extension->opcode == OP_ZEXT ? OP_UMUL_WIDE : OP_SMUL_WIDE;
    return lower_fields(pass, plain_head(opcode, type), extension->a,
                        constant_bits(pass->function, half, UINT64_C(1) << amount), NO_VALUE);
}

static Value extract_field(Legalizer *pass, Opcode opcode, Value old, uint64_t start,
                           uint64_t length)
{
    Type type = type_of(pass->rewriter.old, old);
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
    const Body *old = pass->rewriter.old;
    uint64_t outer = 0;
    uint64_t inner = 0;
    if (!constant_read(old, source->b, &outer))
        return NO_VALUE;
    const Instruction *first = at(old, source->a);
    if (!sole(pass, source->a, first->opcode) || OPCODE_INFO[first->opcode].operands != 2 ||
        !constant_read(old, first->b, &inner) || !is_word(source->type) ||
        !is_legal(pass, source->type))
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

static Opcode without_sign(Opcode division)
{
    return is_remainder(division) ? OP_UREM : OP_UDIV;
}

static Value divide_words(Legalizer *pass, Instruction division, uint32_t reciprocal)
{
    Value a = convert(pass, OP_TRUNC, TYPE_I32, division.a);
    Value b = convert(pass, OP_TRUNC, TYPE_I32, division.b);
    Opcode opcode = without_sign(division.opcode);
    return convert(pass, OP_ZEXT, division.type,
                   reciprocal ? divide_by_reciprocal(pass, reciprocal, opcode, a, b)
                              : binary(pass, opcode, a, b));
}

/* A hash seldom fits in a word, and neither does a product with a longer constant. */
static bool looks_long(const Body *body, Value value)
{
    const Instruction *instruction = at(body, value);
    Value number = instruction->opcode == OP_MUL ? instruction->b : value;
    return instruction->opcode == OP_XOR ||
           (value_is_constant(number) && unsigned_width(body, number) > 32);
}

/* Most 64-bit divisions are of indices, so a test for operands that fit in a word pays. */
static Value divide_words_if_possible(Legalizer *pass, Instruction division, uint32_t reciprocal)
{
    Value upper = binary_with(pass, OP_LSHR, binary(pass, OP_OR, division.a, division.b), 32);
    Value fits = compare_with(pass, PREDICATE_EQ, convert(pass, OP_TRUNC, TYPE_I32, upper), 0);
    ControlRegion branch = start_if_else(pass, fits, 1);
    Value result = divide_words(pass, division, reciprocal);
    branch = start_else(pass, branch, &result);
    result = lower(pass, division);
    end_if(pass, branch, &result);
    return result;
}

/* Division is far cheaper in 32 bits, and a little cheaper without signs. */
static Value narrow_division(Legalizer *pass, const Instruction *source, Instruction division)
{
    uint32_t bits =
        max_u32(unsigned_width(pass->body, division.a), unsigned_width(pass->body, division.b));
    if (bits < type_bits(division.type))
        division.opcode = (uint8_t)without_sign(source->opcode);
    uint32_t reciprocal = reciprocal_for(pass, source);
    if (reciprocal && division.type == TYPE_I32)
        return divide_by_reciprocal(pass, reciprocal, division.opcode, division.a, division.b);
    if (bits <= 32 && type_bits(division.type) > 32)
        return divide_words(pass, division, reciprocal);
    if (division.type == TYPE_I64 && !value_is_constant(division.b) &&
        !looks_long(pass->rewriter.old, source->a))
        return divide_words_if_possible(pass, division, reciprocal);
    return lower(pass, division);
}

static inline Value narrow_product(Legalizer *pass, const Instruction *source, Instruction product)
{
    Value narrow = source->opcode == OP_SHL
                       ? shift_half(pass, product.type, product.a, product.b)
                       : multiply_halves(pass, product.type, product.a, product.b);
    return narrow != NO_VALUE ? narrow : lower(pass, product);
}

/* Lowers a binary operation, whose operands are new values, for the source instruction. */
typedef Value Narrowing(Legalizer *pass, const Instruction *source, Instruction scalar);

OUT_OF_LINE static Value narrow_lanes(Legalizer *pass, const Instruction *source,
                                      Instruction vector, Narrowing *narrow)
{
    Value *lanes = new_values(pass, type_lanes(vector.type));
    EACH(lane, type_lanes(vector.type))
        lanes[lane] = narrow(pass, source, in_lane(pass, vector, lane));
    return from_lanes(pass, vector.type, lanes);
}

static ALWAYS_INLINE Value narrowed(Legalizer *pass, const Instruction *source, Narrowing *narrow)
{
    Instruction new = *source;
    new.a = source_value(pass, source->a);
    new.b = source_value(pass, source->b);
    return type_is_vector(new.type) ? narrow_lanes(pass, source, new, narrow)
                                    : narrow(pass, source, new);
}

static Value or_as_it_stands(Legalizer *pass, const Instruction *source, Value better)
{
    return better != NO_VALUE ? better : translate_operation(pass, source);
}

OUT_OF_LINE Value translate_extension(Legalizer *pass, const Instruction *source)
{
    if (!sole(pass, source->a, OP_LOAD) || !is_word(source->type) || !is_legal(pass, source->type))
        return translate_operation(pass, source);
    return or_as_it_stands(pass, source, widen_load(pass, source));
}

OUT_OF_LINE Value translate_product(Legalizer *pass, const Instruction *source)
{
    Type element = type_element(source->type);
    if (element != pass->target->widest_integer || !is_word(element) || !pass->has_wide_multiply ||
        !pass->options.optimizes)
        return translate_operation(pass, source);
    return narrowed(pass, source, narrow_product);
}

OUT_OF_LINE Value translate_field(Legalizer *pass, const Instruction *source)
{
    if (!value_is_constant(source->b) || !pass->options.optimizes)
        return translate_operation(pass, source);
    return or_as_it_stands(pass, source, combine_field(pass, source));
}

/* Inline assembly takes a shared address as a word. Its constant offset is added last, where ptxas
 * can fold it into the access. */
OUT_OF_LINE Value translate_truncation(Legalizer *pass, const Instruction *source)
{
    if (source->type != TYPE_I32 || opcode_of(pass->rewriter.old, source->a) != OP_PTRTOINT)
        return translate_operation(pass, source);
    return truncate_address(pass, source_value(pass, source->a));
}

Value truncate_address(Legalizer *pass, Value address)
{
    Instruction sum = *at(pass->body, address);
    uint64_t offset = 0;
    if (sum.opcode != OP_ADD || sum.type != TYPE_I64 || !constant_read(pass->body, sum.b, &offset))
        return resize(pass, OP_ZEXT, TYPE_I32, address);
    return binary_with(pass, OP_ADD, resize(pass, OP_ZEXT, TYPE_I32, sum.a), (int32_t)offset);
}

/* The bits of one float of a pair come from the pair's bits, so that the spec's way of unpacking
 * floats serves only floats. A pair of a restricted class is only ever unpacked. */
OUT_OF_LINE Value translate_bitcast(Legalizer *pass, const Instruction *source)
{
    Instruction lane = *at(pass->body, source_value(pass, source->a));
    if (lane.opcode != OP_RESULT || !type_is_float(lane.type) ||
        opcode_of(pass->body, lane.a) != OP_UNPACK || !is_legal(pass, type_vector(lane.type, 2)))
        return translate_operation(pass, source);
    Type half = type_integer(type_bits(lane.type));
    Value pair = bitcast(pass, type_vector(half, 2), at(pass->body, lane.a)->a);
    return bitcast(pass, source->type, lane_of(pass, pair, lane.b));
}

/* abs wraps only for the minimum signed value, and a spec may have a cheaper form where that cannot
 * occur. */
OUT_OF_LINE Value translate_abs(Legalizer *pass, const Instruction *source)
{
    Instruction size = *source;
    if (signed_width(pass->body, source_value(pass, source->a)) < type_element_bits(source->type))
        size.flags |= NO_SIGNED_WRAP;
    return translate_operation(pass, &size);
}

/* Combining puts a quotient just ahead of each remainder by a variable, where a later division
 * finds it. Returns that source value if it is used, and else NO_VALUE. */
Value quotient_before(const Legalizer *pass, BlockId block, Value remainder)
{
    const Body *old = pass->rewriter.old;
    const Instruction *rest = at(old, remainder), *quotient = rest - 1;
    bool is_pair = (rest->opcode == OP_UREM && quotient->opcode == OP_UDIV) ||
                   (rest->opcode == OP_SREM && quotient->opcode == OP_SDIV);
    return is_pair && remainder > block_at(old, block)->first &&
                   pass->rewriter.uses[remainder - 1] && quotient->a == rest->a &&
                   quotient->b == rest->b && !(quotient->flags & EXACT)
               ? remainder - 1
               : NO_VALUE;
}

OUT_OF_LINE Value translate_division(Legalizer *pass, const Instruction *source)
{
    Value quotient = NO_VALUE;
    if (!value_is_constant(source->b))
        quotient = quotient_before(pass, pass->rewriter.block,
                                   (Value)(source - pass->rewriter.old->instructions.items));
    if (quotient) {
        Value whole =
            binary(pass, OP_MUL, source_value(pass, quotient), source_value(pass, source->b));
        return binary(pass, OP_SUB, source_value(pass, source->a), whole);
    }
    return is_word(type_element(source->type)) && pass->options.optimizes
               ? narrowed(pass, source, narrow_division)
               : translate_operation(pass, source);
}
