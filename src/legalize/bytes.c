/* Four bytes in one word: the lowering `bytes`. */
#include "legalize/legalizer.h"

enum { LONGEST_TRACE = 8, IN_ORDER = 0x3210, REVERSED = 0x0123 };

typedef struct {
    Value word; /* NO_VALUE if any byte will do */
    uint32_t index;
} Byte;

static Value permute(Legalizer *pass, Value low, Value high, uint32_t selector)
{
    return ternary(pass, OP_PERMUTE_BYTES, low, high, number(pass, TYPE_I32, selector));
}

/* One step back through an instruction that only moves bytes about; false if there is none. */
static bool trace(const Body *body, Byte *byte)
{
    const Instruction *mover = at(body, byte->word);
    uint64_t amount = 0;
    switch (mover->opcode) {
    case OP_TRUNC:
    case OP_ZEXT: break;
    case OP_LSHR:
    case OP_UBIT_EXTRACT:
        if (!constant_read(body, mover->b, &amount) || amount % 8 != 0)
            return false;
        uint64_t length = 32;
        if (mover->opcode == OP_UBIT_EXTRACT && !constant_read(body, mover->c, &length))
            return false;
        if (length < byte->index * 8 + 8)
            return false;
        break;
    case OP_PERMUTE_BYTES:
        if (!constant_read(body, mover->c, &amount) || (amount >> byte->index * 4 & 8))
            return false;
        amount = amount >> byte->index * 4 & 7;
        *byte = (Byte){amount < WORD_BYTES ? mover->a : mover->b, (uint32_t)amount % WORD_BYTES};
        return true;
    default: return false;
    }
    uint32_t width = type_bits(type_of(body, mover->a));
    uint64_t index = byte->index + amount / 8;
    if (width > 32 || index * 8 + 8 > width)
        return false;
    *byte = (Byte){mover->a, (uint32_t)index};
    return true;
}

static Byte origin_of(Legalizer *pass, Byte byte)
{
    for (uint32_t step = 0; step < LONGEST_TRACE && trace(pass->body, &byte); step++)
        continue;
    if (opcode_of(pass->body, byte.word) == OP_UNDEF)
        return (Byte){NO_VALUE, 0};
    return (Byte){resize(pass, OP_ZEXT, TYPE_I32, byte.word), byte.index};
}

/* A word with each byte in its place; NO_VALUE if they come from more than two words. */
static Value permute_once(Legalizer *pass, const Byte *bytes)
{
    Value words[2] = {NO_VALUE, NO_VALUE};
    uint32_t selector = 0;
    EACH(place, WORD_BYTES) {
        Byte byte = bytes[place];
        uint32_t pick = place;
        if (byte.word != NO_VALUE) {
            uint32_t side = words[0] != NO_VALUE && words[0] != byte.word;
            if (words[side] != NO_VALUE && words[side] != byte.word)
                return NO_VALUE;
            words[side] = byte.word;
            pick = side * WORD_BYTES + byte.index;
        }
        selector |= pick << place * 4;
    }
    Value zero = number(pass, TYPE_I32, 0);
    Value low = words[0] != NO_VALUE ? words[0] : zero;
    return selector == IN_ORDER
               ? low
               : permute(pass, low, words[1] != NO_VALUE ? words[1] : zero, selector);
}

Value bytes_build(Legalizer *pass, Type type, const Value *lanes)
{
    Byte bytes[WORD_BYTES];
    EACH(lane, WORD_BYTES) {
        Value held = is_legal(pass, TYPE_I8) ? lanes[lane] : part_at(pass, lanes[lane], 0);
        bytes[lane] = origin_of(pass, (Byte){held, 0});
    }
    Value word = permute_once(pass, bytes);
    if (word == NO_VALUE) {
        Value low = permute_once(pass, (Byte[WORD_BYTES]){bytes[0], bytes[1]});
        word = permute_once(pass, (Byte[]){{low, 0}, {low, 1}, bytes[2], bytes[3]});
        if (word == NO_VALUE) {
            Value high = permute_once(pass, (Byte[WORD_BYTES]){bytes[2], bytes[3]});
            word = permute_once(pass, (Byte[]){{low, 0}, {low, 1}, {high, 0}, {high, 1}});
        }
    }
    return bitcast(pass, type, word);
}

Value bytes_extract(Legalizer *pass, Value vector, Value index)
{
    Value word = as_integer(pass, vector);
    uint64_t lane = 0;
    if (constant_read(pass->body, index, &lane)) {
        Byte byte = origin_of(pass, (Byte){word, (uint32_t)lane});
        if (byte.word == NO_VALUE)
            return constant_undef(pass->function, TYPE_I8);
        if (byte.index == 0 && byte.word != word)
            return convert(pass, OP_TRUNC, TYPE_I8, byte.word);
    }
    Value start = binary_with(pass, OP_SHL, index, 3);
    Value field = ternary(pass, OP_UBIT_EXTRACT, word, start, number(pass, TYPE_I32, 8));
    return convert(pass, OP_TRUNC, TYPE_I8, field);
}

Value bytes_insert(Legalizer *pass, Value vector, Value byte, Value index)
{
    Instruction insert = {.opcode = OP_BIT_INSERT, .type = TYPE_I32};
    if (!has_operation(pass, OP_BIT_INSERT, TYPE_I32))
        refuse(pass, &insert);
    Value operands[4];
    operands[0] = any_extend(pass, TYPE_I32, byte);
    operands[1] = as_integer(pass, vector);
    operands[2] = binary_with(pass, OP_SHL, index, 3);
    operands[3] = number(pass, TYPE_I32, 8);
    return bitcast(pass, type_here(pass, vector), build_list(pass->builder, insert, operands, 4));
}

Value bytes_swap(Legalizer *pass, Value word)
{
    return permute(pass, word, number(pass, TYPE_I32, 0), REVERSED);
}
