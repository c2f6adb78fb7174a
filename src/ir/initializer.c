#include "ir/initializer.h"

static bool evaluate(const Function *function, Value constant, uint32_t depth, Relocation *sum);

static uint32_t scalar_bits(const Function *function, Type type)
{
    return type_element_bits(type_without_pointers(function->types, type));
}

/* No offset may be added to an address that was truncated and extended again, since a carry would
 * be lost. */
static bool evaluate_sum(const Function *function, const Instruction *expression, uint32_t depth,
                         Relocation *sum)
{
    Relocation right;
    if (!evaluate(function, expression->a, depth, sum) ||
        !evaluate(function, expression->b, depth, &right))
        return false;
    bool subtracts = expression->opcode == OP_SUB;
    uint64_t addend =
        (uint64_t)sum->addend + (subtracts ? 0 - (uint64_t)right.addend : (uint64_t)right.addend);
    if (right.symbol != NO_SYMBOL) {
        if (subtracts ? sum->symbol != right.symbol || sum->space != right.space
                      : sum->symbol != NO_SYMBOL)
            return false;
        *sum = right;
        sum->symbol = subtracts ? NO_SYMBOL : right.symbol;
    }
    uint32_t bits = scalar_bits(function, expression->type);
    sum->addend = sign_extend(addend, bits);
    return sum->symbol == NO_SYMBOL
               ? bits <= 64
               : sum->size * 8U == bits ||
                     sum->size * 8U == function->types->layout.pointer_bits[sum->space];
}

static bool evaluate_cast(const Function *function, const Instruction *cast, uint32_t depth,
                          Relocation *sum)
{
    if (!evaluate(function, cast->a, depth, sum))
        return false;
    uint32_t bits = scalar_bits(function, cast->type);
    if (sum->symbol == NO_SYMBOL) {
        uint32_t kept = min_u32(bits, scalar_bits(function, type_of(&function->body, cast->a)));
        sum->addend = (int64_t)((uint64_t)sum->addend & low_mask(kept));
        return cast->opcode != OP_ADDRSPACECAST || sum->addend == 0;
    }
    if (cast->opcode == OP_ADDRSPACECAST) {
        sum->space = (uint8_t)type_address_space(cast->type);
        sum->size = (uint8_t)(bits / 8);
    }
    sum->size = (uint8_t)min_u32(sum->size, bits / 8);
    return bits % 8 == 0;
}

static bool evaluate(const Function *function, Value constant, uint32_t depth, Relocation *sum)
{
    const Instruction *expression = at(&function->body, constant);
    *sum = (Relocation){0};
    if (depth > LIMIT_NESTING || type_is_aggregate(expression->type) ||
        type_is_vector(expression->type))
        return false;
    uint64_t bits = 0;
    switch (expression->opcode) {
    case OP_UNDEF: return true;
    case OP_CONSTANT: {
        bool is_small = constant_read_small(&function->body, constant, &bits);
        sum->addend = (int64_t)bits;
        return is_small;
    }
    case OP_ADDRESS:
        sum->symbol = expression->c;
        sum->addend = (int64_t)constant_payload(expression);
        sum->space = (uint8_t)type_address_space(expression->type);
        sum->size = (uint8_t)(scalar_bits(function, expression->type) / 8);
        return true;
    case OP_ADD:
    case OP_SUB:
    case OP_PTRADD: return evaluate_sum(function, expression, depth + 1, sum);
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_BITCAST:
    case OP_ADDRSPACECAST: return evaluate_cast(function, expression, depth + 1, sum);
    default: return false;
    }
}

bool constant_as_address(const Function *function, Value constant, Relocation *address)
{
    return evaluate(function, constant, 0, address);
}

static uint8_t *all_bytes(InitializerWriter *writer)
{
    if (writer->bytes)
        return writer->bytes;
    if (writer->size > LIMIT_INITIALIZER_BYTES)
        fail(writer->arena->failure, writer->position,
             "the initialiser passes the limit of %d bytes", LIMIT_INITIALIZER_BYTES);
    return writer->bytes = NEW(writer->arena, uint8_t, writer->size);
}

void initializer_write_bytes(InitializerWriter *writer, uint64_t offset, String bytes)
{
    writer->is_defined = true;
    uint32_t zeros = 0;
    while (zeros < bytes.length && bytes.data[zeros] == 0)
        zeros++;
    if (zeros < bytes.length)
        memcpy(all_bytes(writer) + offset, bytes.data, bytes.length);
}

void initializer_write_bits(InitializerWriter *writer, uint64_t offset, uint64_t bits,
                            uint32_t size)
{
    writer->is_defined = true;
    if (bits == 0)
        return;
    uint8_t *bytes = all_bytes(writer) + offset;
    EACH(index, size)
        bytes[index] |= (uint8_t)(bits >> 8 * index);
}

/* Lanes are packed, so one may start at any bit past `offset`. */
static void write_field(InitializerWriter *writer, uint64_t offset, uint32_t start, uint64_t bits,
                        uint32_t width)
{
    initializer_write_bits(writer, offset + start / 8, (bits & low_mask(width)) << start % 8,
                           (start % 8 + width + 7) / 8);
}

/* Most variables that hold an address hold just one, so the array starts no larger. */
static void add_relocation(InitializerWriter *writer, Relocation relocation)
{
    if (writer->relocations.capacity == 0) {
        writer->relocations.items = NEW_UNSET(writer->arena, Relocation, 1);
        writer->relocations.capacity = 1;
    }
    PUSH(writer->arena, writer->relocations, relocation);
}

static void write_scalar(InitializerWriter *writer, uint64_t offset, uint32_t start, Value constant)
{
    enum { STEP = 32 };
    const Body *body = &writer->constants->body;
    uint32_t width = scalar_bits(writer->constants, type_of(body, constant));
    bool is_plain = opcode_of(body, constant) == OP_CONSTANT;
    Relocation sum = {0};
    if (!is_plain && (!constant_as_address(writer->constants, constant, &sum) ||
                      (sum.symbol != NO_SYMBOL && start % 8 != 0)))
        fail(
            writer->arena->failure, writer->position,
            "an initialiser can hold only numbers, and addresses plus numbers; this one has a '%s'",
            opcode_name(opcode_of(body, constant)));
    if (sum.symbol != NO_SYMBOL) {
        all_bytes(writer);
        writer->is_defined = true;
        sum.offset = offset + start / 8;
        add_relocation(writer, sum);
        return;
    }
    for (uint32_t bit = 0; bit < width && (is_plain || bit < 64); bit += STEP)
        write_field(writer, offset, start + bit,
                    is_plain ? constant_word_at(body, constant, bit) : (uint64_t)sum.addend >> bit,
                    min_u32(STEP, width - bit));
}

void initializer_write(InitializerWriter *writer, uint64_t offset, Value constant)
{
    const Body *body = &writer->constants->body;
    const Instruction *node = at(body, constant);
    Type type = node->type;
    if (node->opcode == OP_UNDEF || node->opcode == OP_ZERO) {
        writer->is_defined |= node->opcode == OP_ZERO;
        return;
    }
    if (node->opcode == OP_BITCAST) {
        initializer_write(writer, offset, node->a);
        return;
    }
    if (node->opcode != OP_COMPOSITE) {
        write_scalar(writer, offset, 0, constant);
        return;
    }
    Values members = operands_of(body, node);
    EACH(index, members.count) {
        if (type_is_vector(type))
            write_scalar(writer, offset, index * scalar_bits(writer->constants, type),
                         members.items[index]);
        else
            initializer_write(writer,
                              offset + type_member_offset(writer->constants->types, type, index),
                              members.items[index]);
    }
}

Initializer initializer_finish(const InitializerWriter *writer)
{
    return (Initializer){.bytes = writer->bytes,
                         .relocations = writer->relocations.items,
                         .relocation_count = writer->relocations.count,
                         .is_undefined = !writer->is_defined};
}
