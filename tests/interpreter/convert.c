/* cvt, between every pair of integer and float types. */
#include "decoder.h"
#include "machine.h"

#include <math.h>

static uint64_t largest_integer(const Type *type)
{
    return low_bits(type->bits - (type->kind == SIGNED));
}

static uint64_t smallest_integer(const Type *type)
{
    return type->kind == SIGNED ? ~largest_integer(type) : 0;
}

static bool is_negative(const Type *type, uint64_t extended)
{
    return type->kind == SIGNED && (int64_t)extended < 0;
}

static uint64_t saturate(const Type *type, const Type *source, uint64_t value)
{
    value = extend(source, value);
    if (!is_negative(source, value))
        return smaller(value, largest_integer(type));
    return (int64_t)value < (int64_t)smallest_integer(type) ? smallest_integer(type) : value;
}

static uint64_t integer_to_integer(const Inputs *in)
{
    const Type *source = in->instruction->source_type;
    if (in->instruction->flags & SATURATE)
        return saturate(in->type, source, in->a);
    return extend(in->type, extend(source, in->a));
}

/* In cvt, .ftz touches only values of type f32. */
static uint32_t flags_for(const Instruction *instruction, const Type *type)
{
    return type == &type_f32 ? instruction->flags : instruction->flags & ~(uint32_t)FLUSH;
}

static uint64_t integer_to_float(const Inputs *in)
{
    const Instruction *instruction = in->instruction;
    uint64_t value = extend(instruction->source_type, in->a);
    bool negative = is_negative(instruction->source_type, value);
    uint64_t bits =
        float_from_integer(in->type, negative, negative ? -value : value, instruction->rounding);
    return float_result(in->type, instruction->flags, NEAREST_EVEN, float_value(in->type, bits));
}

static double source_value(const Instruction *instruction, uint64_t bits)
{
    const Type *source = instruction->source_type;
    double value = float_input(source, flags_for(instruction, source), bits);
    if (!(instruction->flags & ROUNDED_TO_INTEGER))
        return value;
    switch (instruction->rounding) {
    case TOWARD_ZERO: return trunc(value);
    case DOWNWARD: return floor(value);
    case UPWARD: return ceil(value);
    default: return nearbyint(value);
    }
}

/* Always saturates. NaN gives zero, but the top bit alone if either type has 64 bits. */
static uint64_t float_to_integer(const Inputs *in)
{
    const Type *type = in->type;
    double value = source_value(in->instruction, in->a);
    if (isnan(value)) {
        bool is_wide = type->bits == 64 || in->instruction->source_type->bits == 64;
        return is_wide ? extend(type, sign_bit(type)) : 0;
    }
    if (value >= (double)largest_integer(type))
        return largest_integer(type);
    if (value <= (double)(int64_t)smallest_integer(type))
        return smallest_integer(type);
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static uint64_t convert_lane(const Inputs *in, uint64_t bits)
{
    const Instruction *instruction = in->instruction;
    return float_result(in->type, flags_for(instruction, in->type), instruction->rounding,
                        source_value(instruction, bits));
}

static uint64_t float_to_float(const Inputs *in)
{
    const Type *source = in->instruction->source_type;
    uint64_t result = convert_lane(in, in->a);
    if (source->bits != source->lane_bits)
        result |= convert_lane(in, in->a >> source->lane_bits) << in->type->lane_bits;
    return result;
}

/* The first source goes to the upper lane. */
static uint64_t floats_to_pair(const Inputs *in)
{
    return convert_lane(in, in->a) << in->type->lane_bits | convert_lane(in, in->b);
}

/* A tf32 has the layout of an f32 whose low fraction bits are zero. */
static uint64_t float_to_tf32(const Inputs *in)
{
    uint64_t bits = convert_lane(in, in->a), sign = bits & sign_bit(in->type);
    unsigned unused_bits = type_f32.fraction_bits - type_tf32.fraction_bits;
    return sign | ((bits - sign) << unused_bits & INT32_MAX);
}

/* PTX demands a rounding mode exactly where the value can change. */
static void check_rounding(Decoder *decoder, const Type *type, const Type *source)
{
    uint32_t given = decoder->instruction.flags & (ROUNDED | ROUNDED_TO_INTEGER), needed = given;
    if (type->kind != FLOAT)
        needed = source->kind == FLOAT ? ROUNDED_TO_INTEGER : 0;
    else if (source->kind != FLOAT || type->lane_bits < source->lane_bits)
        needed = ROUNDED;
    if (given != needed)
        fail(FAULT, decoder->instruction.line, "%.*s has the wrong kind of rounding",
             SPELL(decoder->mnemonic.text));
}

static void decode_convert(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    const Type *type = require_type(decoder, 0), *source = require_type(decoder, 1);
    if (decoder->mnemonic.modifier_count || type->bits > 64 || source->bits > 64)
        fail_unsupported(decoder);
    check_rounding(decoder, type, source);
    read_destination(decoder, type, OR_WIDER);
    read_source(decoder, source, OR_WIDER);
    if (type->kind != FLOAT) {
        instruction->compute = source->kind == FLOAT ? float_to_integer : integer_to_integer;
    } else if (source->kind != FLOAT) {
        instruction->compute = integer_to_float;
    } else if (type->bits != type->lane_bits && source->bits == source->lane_bits) {
        read_source(decoder, source, OR_WIDER);
        instruction->compute = floats_to_pair;
    } else {
        instruction->compute = type == &type_tf32 ? float_to_tf32 : float_to_float;
    }
}

static uint64_t saturate_and_pack(const Inputs *in)
{
    const Type *type = in->type, *source = in->instruction->source_type;
    uint64_t mask = low_bits(type->bits);
    uint64_t upper = in->c << type->bits | (saturate(type, source, in->a) & mask);
    return upper << type->bits | (saturate(type, source, in->b) & mask);
}

static void decode_pack(Decoder *decoder)
{
    if (require_type(decoder, 0)->bits > 16)
        fail_unsupported(decoder);
    if (has_operand(decoder))
        read_source(decoder, &type_u32, EXACT);
}

const Rule convert_rules[] = {
    {"cvt.pack", "uss", .compute = saturate_and_pack, .decode = decode_pack, .flags = SATURATE},
    {"cvt", .decode = decode_convert,
     .flags = FLUSH | SATURATE | SATURATE_FINITE | RELU | ROUNDED | ROUNDED_TO_INTEGER},
    {0},
};
