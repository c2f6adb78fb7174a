#include "read/assumptions.h"

enum { GREATEST_MODULUS = 1 << 15, DEEPEST = 3 };

/* Of a forward reference nothing is known yet, so it looks like OP_NONE. */
static const Instruction *definition(const Reader *reader, Value value)
{
    return at(reader->body, value_is_forward(value) ? NO_VALUE : value);
}

static bool read_number(const Reader *reader, Value value, uint64_t *number)
{
    return !value_is_forward(value) && constant_read(reader->body, value, number);
}

/* The pointer is named in place of its integer, since that would capture it. */
static void assume_rest(Reader *reader, Value value, uint64_t modulus, uint64_t rest)
{
    EACH(step, DEEPEST) {
        const Instruction *made = definition(reader, value);
        uint64_t offset;
        if (made->opcode == OP_ADD && read_number(reader, made->b, &offset))
            rest -= offset;
        else if (made->opcode == OP_SUB && read_number(reader, made->b, &offset))
            rest += offset;
        else if (made->opcode != OP_PTRTOINT && made->opcode != OP_TRUNC)
            break;
        value = made->a;
    }
    Type type = reader_type(reader, value);
    modulus = alignment_at(GREATEST_MODULUS, modulus);
    if (modulus > 1 && (type_is_scalar_pointer(type) || type_is_narrow_integer(type)))
        reader_make(reader, (Instruction){.opcode = OP_ASSUME,
                                          .detail = align_detail(modulus),
                                          .a = value,
                                          .b = (uint32_t)(rest & (modulus - 1))});
}

/* Such as (x & 15) == 4, or x % 16 == 0. */
static void assume_equal(Reader *reader, const Instruction *left, uint64_t rest)
{
    uint64_t number;
    if (left->opcode != OP_AND && left->opcode != OP_UREM && left->opcode != OP_SREM)
        return;
    if (read_number(reader, left->b, &number))
        assume_rest(reader, left->a, left->opcode == OP_AND ? number + 1 : number, rest);
}

static void assume_within(Reader *reader, Value condition, uint32_t depth)
{
    Instruction test = *definition(reader, condition);
    uint64_t number;
    if (test.opcode == OP_ICMP && test.detail == PREDICATE_EQ &&
        read_number(reader, test.b, &number)) {
        assume_equal(reader, definition(reader, test.a), number);
    } else if (depth > 0 &&
               (test.opcode == OP_AND ||
                (test.opcode == OP_SELECT && read_number(reader, test.c, &number) && !number))) {
        assume_within(reader, test.a, depth - 1);
        assume_within(reader, test.b, depth - 1);
    }
}

void assume_condition(Reader *reader, Value condition)
{
    if (reader_type(reader, condition) == TYPE_I1)
        assume_within(reader, condition, DEEPEST);
}

void assume_aligned(Reader *reader, const Value *operands, uint32_t count)
{
    uint64_t align, offset = 0;
    if ((count == 2 || count == 3) && read_number(reader, operands[1], &align) &&
        is_power_of_two(align) && (count == 2 || read_number(reader, operands[2], &offset)))
        assume_rest(reader, operands[0], align, offset);
}
