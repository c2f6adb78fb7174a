/* Integer arithmetic. The scheduler cuts each result to the width of its register. */
#include "decoder.h"
#include "machine.h"

__extension__ typedef unsigned __int128 Wide;

typedef enum Half { LOW, HIGH } Half;

static int64_t clamp_to_s32(int64_t value)
{
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value;
}

static bool has(const Inputs *in, Flag flag)
{
    return in->instruction->flags & flag;
}

static uint64_t add(const Inputs *in)
{
    if (has(in, SATURATE))
        return (uint64_t)clamp_to_s32(sign_extend(in->a, 32) + sign_extend(in->b, 32));
    if (in->type->bits != in->type->lane_bits)
        return ((in->a + in->b) & 0xFFFF) | ((in->a >> 16) + (in->b >> 16)) << 16;
    return in->a + in->b;
}

static uint64_t subtract(const Inputs *in)
{
    if (has(in, SATURATE))
        return (uint64_t)clamp_to_s32(sign_extend(in->a, 32) - sign_extend(in->b, 32));
    return in->a - in->b;
}

static Wide widen(const Type *type, uint64_t value)
{
    value = extend(type, value);
    return type->kind == SIGNED ? (Wide)(int64_t)value : value;
}

static uint64_t product_half(const Type *type, Half half, uint64_t left, uint64_t right)
{
    Wide product = widen(type, left) * widen(type, right);
    return (uint64_t)(product >> (half == HIGH ? type->bits : 0)) & low_bits(type->bits);
}

/* Without an addend, `c` is zero: so these serve for both mul and mad. */
static uint64_t multiply_low(const Inputs *in)
{
    return in->a * in->b + in->c;
}

static uint64_t add_to_product(const Inputs *in, uint64_t product)
{
    if (has(in, SATURATE))
        return (uint64_t)clamp_to_s32(sign_extend(product, 32) + sign_extend(in->c, 32));
    return product + in->c;
}

static uint64_t multiply_high(const Inputs *in)
{
    return add_to_product(in, product_half(in->type, HIGH, in->a, in->b));
}

static uint64_t multiply_wide(const Inputs *in)
{
    return extend(in->type, in->a) * extend(in->type, in->b) + in->c;
}

static uint64_t extend_bits(const Type *type, uint64_t value, unsigned bits)
{
    return type->kind == SIGNED ? (uint64_t)sign_extend(value, bits) : value & low_bits(bits);
}

static uint64_t multiply_24(const Inputs *in)
{
    uint64_t product = extend_bits(in->type, in->a, 24) * extend_bits(in->type, in->b, 24);
    return add_to_product(in, in->instruction->variant == HIGH ? product >> 16 : product);
}

static uint64_t divide(const Inputs *in)
{
    uint64_t dividend = extend(in->type, in->a), divisor = extend(in->type, in->b);
    if (!divisor)
        return junk(dividend);
    if (in->type->kind != SIGNED)
        return dividend / divisor;
    return divisor == UINT64_MAX ? -dividend : (uint64_t)((int64_t)dividend / (int64_t)divisor);
}

static uint64_t remainder_of(const Inputs *in)
{
    return in->b ? in->a - divide(in) * in->b : junk(in->a);
}

static uint64_t negate(const Inputs *in)
{
    return -in->a;
}

static uint64_t absolute(const Inputs *in)
{
    return in->a & sign_bit(in->type) ? -in->a : in->a;
}

static uint64_t sum_of_difference(const Inputs *in)
{
    return in->c + (integer_less(in->type, in->a, in->b) ? in->b - in->a : in->a - in->b);
}

enum { MINIMUM, MAXIMUM };

static uint64_t extreme(const Inputs *in)
{
    const Type *type = in->type;
    uint64_t result = 0;
    for (unsigned shift = 0; shift < type->bits; shift += type->lane_bits) {
        uint64_t left = in->a >> shift, right = in->b >> shift;
        bool left_wins = integer_less(type, left, right) == (in->instruction->variant == MINIMUM);
        uint64_t lane = (left_wins ? left : right) & low_bits(type->lane_bits);
        if (!(has(in, RELU) && lane & sign_bit(type)))
            result |= lane << shift;
    }
    return result;
}

static uint64_t dot_product(const Inputs *in, unsigned terms, uint64_t bytes)
{
    unsigned bits = 32 / terms;
    uint64_t sum = in->c;
    for (unsigned i = 0; i < terms; i++)
        sum += extend_bits(in->type, in->a >> i * bits, bits) *
               extend_bits(in->instruction->source_type, bytes >> i * 8, 8);
    return sum;
}

static uint64_t dot_product_of_4(const Inputs *in)
{
    return dot_product(in, 4, in->b);
}

static uint64_t dot_product_of_2(const Inputs *in)
{
    return dot_product(in, 2, in->instruction->variant == HIGH ? in->b >> 16 : in->b);
}

static bool carry_in(const Thread *thread, const Instruction *instruction)
{
    return instruction->flags & CARRY_IN && thread->carry;
}

static void put_with_carry(Thread *thread, const Instruction *instruction, Wide result)
{
    put_result(thread, instruction, (uint64_t)result);
    if (instruction->flags & CARRY_OUT)
        thread->carry = result >> instruction->type->bits & 1;
}

static void add_with_carry(Thread *thread, const Instruction *instruction)
{
    Wide sum = (Wide)get(thread, instruction, 1) + get(thread, instruction, 2);
    put_with_carry(thread, instruction, sum + carry_in(thread, instruction));
}

static void subtract_with_borrow(Thread *thread, const Instruction *instruction)
{
    Wide difference = (Wide)get(thread, instruction, 1) - get(thread, instruction, 2);
    put_with_carry(thread, instruction, difference - carry_in(thread, instruction));
}

static void multiply_with_carry(Thread *thread, const Instruction *instruction)
{
    Wide sum = product_half(instruction->type, instruction->variant, get(thread, instruction, 1),
                            get(thread, instruction, 2));
    sum += get(thread, instruction, 3);
    put_with_carry(thread, instruction, sum + carry_in(thread, instruction));
}

static void starts_chain(Decoder *decoder)
{
    decoder->instruction.flags |= CARRY_OUT;
}

static void continues_chain(Decoder *decoder)
{
    decoder->instruction.flags |= CARRY_IN | (take(decoder, ".cc") ? CARRY_OUT : 0);
}

const Rule integer_rules[] = {
    {"add.cc", "ttt", .execute = add_with_carry, .decode = starts_chain},
    {"addc", "ttt", .execute = add_with_carry, .decode = continues_chain},
    {"sub.cc", "ttt", .execute = subtract_with_borrow, .decode = starts_chain},
    {"subc", "ttt", .execute = subtract_with_borrow, .decode = continues_chain},
    {"mad.lo.cc", "tttt", .execute = multiply_with_carry, .decode = starts_chain},
    {"mad.hi.cc", "tttt", .execute = multiply_with_carry, .decode = starts_chain, .variant = HIGH},
    {"madc.lo", "tttt", .execute = multiply_with_carry, .decode = continues_chain},
    {"madc.hi", "tttt", .execute = multiply_with_carry, .decode = continues_chain, .variant = HIGH},
    {"add", "ttt", .compute = add, .flags = SATURATE},
    {"sub", "ttt", .compute = subtract, .flags = SATURATE},
    {"mul.lo", "ttt", .compute = multiply_low},
    {"mul.hi", "ttt", .compute = multiply_high},
    {"mul.wide", "wtt", .compute = multiply_wide},
    {"mad.lo", "tttt", .compute = multiply_low},
    {"mad.hi", "tttt", .compute = multiply_high, .flags = SATURATE},
    {"mad.wide", "wttw", .compute = multiply_wide},
    {"mul24.lo", "ttt", .compute = multiply_24},
    {"mul24.hi", "ttt", .compute = multiply_24, .variant = HIGH},
    {"mad24.lo", "tttt", .compute = multiply_24},
    {"mad24.hi", "tttt", .compute = multiply_24, .flags = SATURATE, .variant = HIGH},
    {"div", "ttt", .compute = divide},
    {"rem", "ttt", .compute = remainder_of},
    {"neg", "tt", .compute = negate},
    {"abs", "tt", .compute = absolute},
    {"sad", "tttt", .compute = sum_of_difference},
    {"min", "ttt", .compute = extreme, .flags = RELU, .variant = MINIMUM},
    {"max", "ttt", .compute = extreme, .flags = RELU, .variant = MAXIMUM},
    {"dp4a", "utsu", .compute = dot_product_of_4},
    {"dp2a.lo", "utsu", .compute = dot_product_of_2},
    {"dp2a.hi", "utsu", .compute = dot_product_of_2, .variant = HIGH},
    {0},
};
