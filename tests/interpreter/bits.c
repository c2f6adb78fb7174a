/* Logic, shifts and the instructions on bit fields and bytes. */
#include "decoder.h"

static uint64_t bitwise_and(const Inputs *in)
{
    return in->a & in->b;
}

static uint64_t bitwise_or(const Inputs *in)
{
    return in->a | in->b;
}

static uint64_t bitwise_xor(const Inputs *in)
{
    return in->a ^ in->b;
}

static uint64_t bitwise_not(const Inputs *in)
{
    return ~in->a;
}

static uint64_t logical_not(const Inputs *in)
{
    return !in->a;
}

static uint64_t look_up_logic(const Inputs *in)
{
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (in->d >> row & 1)
            result |= (row & 4 ? in->a : ~in->a) & (row & 2 ? in->b : ~in->b) &
                      (row & 1 ? in->c : ~in->c);
    return result;
}

/* Shift amounts are clamped to the width, not wrapped. */
static uint64_t shift_left(const Inputs *in)
{
    return in->b < 64 ? in->a << in->b : 0;
}

static uint64_t shift_right(const Inputs *in)
{
    if (in->type->kind == SIGNED)
        return (uint64_t)(sign_extend(in->a, in->type->bits) >> smaller(in->b, 63));
    return in->b < 64 ? in->a >> in->b : 0;
}

static unsigned clamp_or_wrap(const Inputs *in, uint64_t amount)
{
    return (unsigned)(in->instruction->flags & CLAMP ? smaller(amount, 32) : amount & 31);
}

static uint64_t funnel_left(const Inputs *in)
{
    return (in->b << 32 | in->a) << clamp_or_wrap(in, in->c) >> 32;
}

static uint64_t funnel_right(const Inputs *in)
{
    return (in->b << 32 | in->a) >> clamp_or_wrap(in, in->c);
}

static uint64_t population(const Inputs *in)
{
    return (uint64_t)__builtin_popcountll(in->a);
}

static unsigned bit_length(uint64_t value)
{
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

static uint64_t leading_zeros(const Inputs *in)
{
    return in->type->bits - bit_length(in->a);
}

static uint64_t reverse(const Inputs *in)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < in->type->bits; i++)
        result = result << 1 | (in->a >> i & 1);
    return result;
}

static uint64_t find_highest(const Inputs *in)
{
    bool is_negative = in->type->kind == SIGNED && in->a & sign_bit(in->type);
    unsigned length = bit_length(is_negative ? ~in->a & low_bits(in->type->bits) : in->a);
    if (!length)
        return UINT32_MAX;
    return in->instruction->flags & SHIFT_AMOUNT ? in->type->bits - length : length - 1;
}

static uint64_t find_nth_set(const Inputs *in)
{
    int64_t offset = sign_extend(in->c, 32);
    if (!offset)
        return in->b < 32 && in->a >> in->b & 1 ? in->b : UINT32_MAX;
    int64_t step = offset > 0 ? 1 : -1;
    for (int64_t position = (int64_t)in->b; position >= 0 && position < 32; position += step)
        if (in->a >> position & 1 && !(offset -= step))
            return (uint64_t)position;
    return UINT32_MAX;
}

/* A signed field that runs past the top takes its sign from the top bit. */
static uint64_t extract_field(const Inputs *in)
{
    unsigned bits = in->type->bits, position = in->b & 0xFF, length = in->c & 0xFF;
    if (!length)
        return 0;
    unsigned inside = position < bits ? (unsigned)smaller(length, bits - position) : 0;
    uint64_t field = inside ? in->a >> position & low_bits(inside) : 0;
    bool is_negative =
        in->type->kind == SIGNED && in->a >> smaller(position + length - 1, bits - 1) & 1;
    return is_negative ? field | ~low_bits(inside) : field;
}

static uint64_t insert_field(const Inputs *in)
{
    unsigned position = in->c & 0xFF, length = in->d & 0xFF;
    if (position >= in->type->bits)
        return in->b;
    uint64_t mask = low_bits(length) << position;
    return (in->b & ~mask) | (in->a << position & mask);
}

static uint64_t extend_from(const Inputs *in)
{
    unsigned bits = clamp_or_wrap(in, in->b);
    if (in->type->kind == SIGNED && bits)
        return (uint64_t)sign_extend(in->a, bits);
    return in->a & low_bits(bits);
}

static uint64_t field_mask(const Inputs *in)
{
    return low_bits(clamp_or_wrap(in, in->b)) << clamp_or_wrap(in, in->a);
}

static uint64_t permute(const Inputs *in)
{
    static const uint16_t selectors_of_mode[][4] = {
        {0x3210, 0x4321, 0x5432, 0x6543}, /* .f4e */
        {0x5670, 0x6701, 0x7012, 0x0123}, /* .b4e */
        {0x0000, 0x1111, 0x2222, 0x3333}, /* .rc8 */
        {0x3210, 0x3211, 0x3222, 0x3333}, /* .ecl */
        {0x0000, 0x1110, 0x2210, 0x3210}, /* .ecr */
        {0x1010, 0x3232, 0x1010, 0x3232}, /* .rc16 */
    };
    unsigned mode = in->instruction->variant;
    uint64_t selectors = mode ? selectors_of_mode[mode - 1][in->c & 3] : in->c;
    uint64_t bytes = in->b << 32 | in->a, result = 0;
    for (unsigned i = 0; i < 4; i++, selectors >>= 4) {
        uint64_t byte = bytes >> 8 * (selectors & 7) & 0xFF;
        if (selectors & 8)
            byte = byte & 0x80 ? 0xFF : 0;
        result |= byte << 8 * i;
    }
    return result;
}

static void decode_permute(Decoder *decoder)
{
    decoder->instruction.variant =
        (uint8_t)(1 + take_one_of(decoder, ".f4e .b4e .rc8 .ecl .ecr .rc16"));
}

const Rule bit_rules[] = {
    {"and", "ttt", .compute = bitwise_and},
    {"or", "ttt", .compute = bitwise_or},
    {"xor", "ttt", .compute = bitwise_xor},
    {"not", "tt", .compute = bitwise_not},
    {"cnot", "tt", .compute = logical_not},
    {"lop3", "ttttu", .compute = look_up_logic},
    {"shl", "ttu", .compute = shift_left},
    {"shr", "ttu", .compute = shift_right},
    {"shf.l", "tttu", .compute = funnel_left, .flags = CLAMP | WRAP},
    {"shf.r", "tttu", .compute = funnel_right, .flags = CLAMP | WRAP},
    {"popc", "ut", .compute = population},
    {"clz", "ut", .compute = leading_zeros},
    {"brev", "tt", .compute = reverse},
    {"bfind", "ut", .compute = find_highest, .flags = SHIFT_AMOUNT},
    {"fns", "tttt", .compute = find_nth_set},
    {"bfe", "ttuu", .compute = extract_field},
    {"bfi", "tttuu", .compute = insert_field},
    {"szext", "ttu", .compute = extend_from, .flags = CLAMP | WRAP},
    {"bmsk", "ttt", .compute = field_mask, .flags = CLAMP | WRAP},
    {"prmt", "tttt", .compute = permute, .decode = decode_permute},
    {0},
};
