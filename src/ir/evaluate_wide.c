/* Computes instructions on integer constants of more than 64 bits, a 32-bit word at a time. */
#include "ir/fold.h"

enum { MOST_WORDS = WIDEST_EVALUATED / 32 };

/* Lowest word first. `count` words hold the operands' and the result's widths. */
typedef struct {
    uint32_t words[MOST_WORDS];
    uint32_t count;
} Wide;

static bool bit_at(const Wide *number, uint32_t index)
{
    return number->words[index / 32] >> index % 32 & 1;
}

static Wide read_wide(const Body *body, Value constant, uint32_t count, bool is_signed)
{
    Wide number = {.count = count};
    uint32_t width = type_integer_bits(type_of(body, constant));
    EACH(index, count)
        number.words[index] = (uint32_t)constant_word_at(body, constant, index * 32);
    if (is_signed && bit_at(&number, width - 1))
        EACH(index, count)
            number.words[index] |= (uint32_t)~low_mask(width - min_u32(width, index * 32));
    return number;
}

/* Adds or subtracts. */
static void accumulate(Wide *total, const Wide *term, bool subtracts)
{
    uint64_t carry = subtracts;
    EACH(index, total->count) {
        carry +=
            (uint64_t)total->words[index] + (subtracts ? ~term->words[index] : term->words[index]);
        total->words[index] = (uint32_t)carry;
        carry >>= 32;
    }
}

static Wide product(const Wide *a, const Wide *b)
{
    Wide total = {.count = a->count};
    EACH(row, a->count) {
        uint64_t carry = 0;
        EACH(index, a->count - row) {
            carry += (uint64_t)a->words[index] * b->words[row] + total.words[row + index];
            total.words[row + index] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    return total;
}

static uint32_t outcome_of(const Wide *a, const Wide *b, bool is_signed)
{
    for (uint32_t index = a->count; index-- > 0;) {
        uint32_t flip = is_signed && index == a->count - 1 ? UINT32_C(1) << 31 : 0;
        if (a->words[index] != b->words[index])
            return (a->words[index] ^ flip) < (b->words[index] ^ flip) ? IF_LESS : IF_GREATER;
    }
    return IF_EQUAL;
}

/* The bits from `start` on, which may be negative. `fill` stands above the number. */
static Wide bits_from(const Wide *number, int64_t start, bool fill)
{
    Wide result = {.count = number->count};
    EACH(index, number->count * 32) {
        int64_t place = start + index;
        bool is_set =
            place >= number->count * 32 ? fill : place >= 0 && bit_at(number, (uint32_t)place);
        result.words[index / 32] |= (uint32_t)is_set << index % 32;
    }
    return result;
}

/* Long division. The remainder is never above the bits taken so far, so doubling it cannot carry.
 */
static Wide divided(const Wide *a, const Wide *b, bool wants_remainder)
{
    Wide quotient = {.count = a->count}, remainder = quotient;
    for (uint32_t index = a->count * 32; index-- > 0;) {
        accumulate(&remainder, &remainder, false);
        remainder.words[0] |= bit_at(a, index);
        if (outcome_of(&remainder, b, false) != IF_LESS) {
            accumulate(&remainder, b, true);
            quotient.words[index / 32] |= UINT32_C(1) << index % 32;
        }
    }
    return wants_remainder ? remainder : quotient;
}

static Value constant_of(Function *function, Type type, const Wide *number)
{
    uint64_t words[MOST_WORDS / 2] = {0};
    EACH(index, number->count)
        words[index / 2] |= (uint64_t)number->words[index] << index % 2 * 32;
    return constant_words(function, type, words, COUNT_OF(words));
}

static bool compute(const Body *body, const Instruction *instruction, Wide *a, const Wide *b)
{
    Opcode opcode = instruction->opcode;
    uint64_t amount;
    switch (opcode) {
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
    case OP_FREEZE: return true;
    case OP_ADD:
    case OP_SUB: accumulate(a, b, opcode == OP_SUB); return true;
    case OP_MUL: *a = product(a, b); return true;
    case OP_UDIV:
    case OP_UREM:
        *a = divided(a, b, opcode == OP_UREM);
        return !constant_is_zero(body, instruction->b);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        EACH(index, a->count) {
            uint32_t x = a->words[index], y = b->words[index];
            a->words[index] = opcode == OP_AND ? x & y : opcode == OP_OR ? x | y : x ^ y;
        }
        return true;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        if (!constant_read_small(body, instruction->b, &amount) || amount >= WIDEST_EVALUATED)
            return false;
        *a = bits_from(a, opcode == OP_SHL ? -(int64_t)amount : (int64_t)amount,
                       opcode == OP_ASHR && bit_at(a, a->count * 32 - 1));
        return true;
    case OP_ICMP:
        a->words[0] = !!(outcome_of(a, b, instruction->detail & AS_SIGNED) & instruction->detail);
        return true;
    default: return false;
    }
}

Value evaluate_wide(Function *function, const Instruction *instruction)
{
    const Body *body = &function->body;
    Type type = instruction->type, source = type_of(body, instruction->a);
    bool is_binary = OPCODE_INFO[instruction->opcode].operands == 2;
    if (!type_is_scalar_integer(type) || !type_is_scalar_integer(source) ||
        (is_binary && (opcode_of(body, instruction->b) != OP_CONSTANT ||
                       type_of(body, instruction->b) != source)))
        return NO_VALUE;
    uint32_t count = (max_u32(type_bits(type), type_bits(source)) + 31) / 32;
    if (count > MOST_WORDS)
        return NO_VALUE;
    bool is_signed = instruction->opcode == OP_SEXT || instruction->opcode == OP_ASHR ||
                     (instruction->opcode == OP_ICMP && (instruction->detail & AS_SIGNED));
    Wide a = read_wide(body, instruction->a, count, is_signed);
    Wide b = is_binary ? read_wide(body, instruction->b, count, is_signed) : a;
    return compute(body, instruction, &a, &b) ? constant_of(function, type, &a) : NO_VALUE;
}
