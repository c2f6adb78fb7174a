#include "read/element_address.h"

#include "read/operations.h"

/* Whether every lane is one integer constant, and if so which. */
static bool read_index(const Reader *reader, Value index, uint64_t *number)
{
    if (!value_is_constant(index))
        return false;
    const Instruction *constant = at(reader->body, index);
    uint32_t bits = type_element_bits(constant->type);
    *number = 0;
    if (constant->opcode == OP_ZERO)
        return true;
    if (constant->opcode == OP_COMPOSITE) {
        Values lanes = operands_of(reader->body, constant);
        EACH(lane, lanes.count)
            if (lanes.items[lane] != lanes.items[0])
                return false;
        index = lanes.items[0];
    }
    if (!constant_read(reader->body, index, number))
        return false;
    *number = (uint64_t)sign_extend(*number, bits);
    return true;
}

void descent_start(Descent *descent, Reader *reader, uint16_t flags, Type type, Value base,
                   Type base_type)
{
    if (!type_is_pointer(base_type))
        READER_FAIL(reader, "getelementptr needs a pointer, not %s",
                    reader_type_name(reader, base_type));
    *descent = (Descent){
        .reader = reader, .pointer = base, .pointer_type = base_type, .type = type, .flags = flags};
}

static inline bool is_at_struct(const Descent *descent)
{
    return descent->is_inside && type_kind(descent->type) == KIND_STRUCT;
}

static _Noreturn void fail_member(const Descent *descent)
{
    READER_FAIL(descent->reader, "an index into %s must be a constant that names a member",
                reader_type_name(descent->reader, descent->type));
}

/* Goes to one of a row of elements, and gives their size. */
static ALWAYS_INLINE uint64_t enter_row(Descent *descent)
{
    const Reader *reader = descent->reader;
    Type type = descent->type;
    if (descent->is_inside ? !type_is_aggregate(type) && !type_is_vector(type)
                           : !type_is_sized(type))
        READER_FAIL(reader, "getelementptr cannot index into %s", reader_type_name(reader, type));
    if (descent->is_inside)
        descent->type = type_member(reader->types, type, 0);
    descent->is_inside = true;
    return type_size(reader->types, descent->type);
}

void descend_by_number(Descent *descent, uint64_t index)
{
    if (!is_at_struct(descent)) {
        descent->bytes += index * enter_row(descent);
        return;
    }
    const Aggregate *whole = type_aggregate(descent->reader->types, descent->type);
    if (index >= whole->count)
        fail_member(descent);
    descent->bytes += whole->offsets[index];
    descent->type = whole->members[index];
}

static ALWAYS_INLINE void add_bytes(Descent *descent, Value bytes)
{
    Instruction sum = {.opcode = OP_PTRADD,
                       .flags = descent->flags & (IN_BOUNDS | NO_SIGNED_WRAP),
                       .type = descent->pointer_type,
                       .a = descent->pointer,
                       .b = bytes};
    descent->pointer = reader_make_checked(descent->reader, sum, true);
}

static void add_scaled(Descent *descent, Value index, Type type, uint64_t size)
{
    Reader *reader = descent->reader;
    Type offset_type = type_without_pointers(reader->types, descent->pointer_type);
    if (type != offset_type)
        index = make_spread(reader, offset_type,
                            make_resize(reader, OP_SEXT, type_element_bits(offset_type), index));
    if (size != 1) {
        Instruction product = {.opcode = OP_MUL,
                               .flags = descent->flags & (NO_SIGNED_WRAP | NO_UNSIGNED_WRAP),
                               .type = offset_type,
                               .a = index,
                               .b = constant_bits(reader->function, offset_type, size)};
        index = reader_make_checked(reader, product, true);
    }
    add_bytes(descent, index);
}

/* From its first vector of indices on, the address is a vector. */
COLD static void spread_pointer(Descent *descent, Type index)
{
    Type type = type_with_element(index, type_element(descent->pointer_type));
    if (type_is_vector(descent->pointer_type) && descent->pointer_type != type)
        READER_FAIL(descent->reader, "the vectors of a getelementptr differ in length");
    descent->pointer = make_spread(descent->reader, type, descent->pointer);
    descent->pointer_type = type;
}

void descend_by_value(Descent *descent, Value index, Type type)
{
    Reader *reader = descent->reader;
    if (!type_is_integer(type))
        READER_FAIL(reader, "an index must be an integer, not %s", reader_type_name(reader, type));
    if (type_is_vector(type))
        spread_pointer(descent, type);
    uint64_t number;
    if (read_index(reader, index, &number)) {
        descend_by_number(descent, number);
        return;
    }
    if (is_at_struct(descent))
        fail_member(descent);
    uint64_t size = enter_row(descent);
    if (size != 0)
        add_scaled(descent, index, type, size);
}

/* The constant steps are taken last, where an access can absorb them. */
Value descent_finish(Descent *descent)
{
    Reader *reader = descent->reader;
    Type offset_type = type_without_pointers(reader->types, descent->pointer_type);
    if (descent->bytes != 0)
        add_bytes(descent, constant_bits(reader->function, offset_type, descent->bytes));
    return reader_make_copy(reader, descent->pointer);
}

Value make_element_address(Reader *reader, uint16_t flags, Type type, Value base,
                           const Value *indices, uint32_t count)
{
    Descent descent;
    descent_start(&descent, reader, flags, type, base, reader_type(reader, base));
    EACH(step, count)
        descend_by_value(&descent, indices[step], reader_type(reader, indices[step]));
    return descent_finish(&descent);
}
