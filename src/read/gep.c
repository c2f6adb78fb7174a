#include "read/gep.h"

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

void gep_start(GepWalk *walk, Reader *reader, uint16_t flags, Type type, Value base, Type base_type)
{
    if (!type_is_pointer(base_type))
        READER_FAIL(reader, "getelementptr needs a pointer, not %s",
                    reader_type_name(reader, base_type));
    *walk = (GepWalk){
        .reader = reader, .pointer = base, .pointer_type = base_type, .type = type, .flags = flags};
}

static inline bool is_at_struct(const GepWalk *walk)
{
    return walk->is_inside && type_kind(walk->type) == KIND_STRUCT;
}

static _Noreturn void fail_member(const GepWalk *walk)
{
    READER_FAIL(walk->reader, "an index into %s must be a constant that names a member",
                reader_type_name(walk->reader, walk->type));
}

/* Steps into an element of an array or vector, and returns the stride. Lanes have no padding. */
static ALWAYS_INLINE uint64_t enter_element(GepWalk *walk)
{
    const Reader *reader = walk->reader;
    Type type = walk->type;
    if (walk->is_inside ? !type_is_aggregate(type) && !type_is_vector(type) : !type_is_sized(type))
        READER_FAIL(reader, "getelementptr cannot index into %s", reader_type_name(reader, type));
    bool is_lane = walk->is_inside && type_is_vector(type);
    if (walk->is_inside)
        walk->type = type_member(reader->types, type, 0);
    walk->is_inside = true;
    return is_lane ? type_store_size(reader->types, walk->type)
                   : type_size(reader->types, walk->type);
}

void gep_index_by_number(GepWalk *walk, uint64_t index)
{
    if (!is_at_struct(walk)) {
        walk->bytes += index * enter_element(walk);
        return;
    }
    const Aggregate *whole = type_aggregate(walk->reader->types, walk->type);
    if (index >= whole->count)
        fail_member(walk);
    walk->bytes += whole->offsets[index];
    walk->type = whole->members[index];
}

static ALWAYS_INLINE void add_bytes(GepWalk *walk, Value bytes)
{
    Instruction sum = {.opcode = OP_PTRADD,
                       .flags = walk->flags & (IN_BOUNDS | NO_SIGNED_WRAP),
                       .type = walk->pointer_type,
                       .a = walk->pointer,
                       .b = bytes};
    walk->pointer = reader_make_checked(walk->reader, sum, true);
}

static void add_scaled(GepWalk *walk, Value index, Type type, uint64_t size)
{
    Reader *reader = walk->reader;
    Type offset_type = type_without_pointers(reader->types, walk->pointer_type);
    if (type != offset_type)
        index = make_splat(reader, offset_type,
                           make_resize(reader, OP_SEXT, type_element_bits(offset_type), index));
    if (size != 1) {
        Instruction product = {.opcode = OP_MUL,
                               .flags = walk->flags & (NO_SIGNED_WRAP | NO_UNSIGNED_WRAP),
                               .type = offset_type,
                               .a = index,
                               .b = constant_bits(reader->function, offset_type, size)};
        index = reader_make_checked(reader, product, true);
    }
    add_bytes(walk, index);
}

/* From its first vector of indices on, the address is a vector. */
COLD static void splat_pointer(GepWalk *walk, Type index)
{
    Type type = type_with_element(index, type_element(walk->pointer_type));
    if (type_is_vector(walk->pointer_type) && walk->pointer_type != type)
        READER_FAIL(walk->reader, "the vectors of a getelementptr differ in length");
    walk->pointer = make_splat(walk->reader, type, walk->pointer);
    walk->pointer_type = type;
}

void gep_index_by_value(GepWalk *walk, Value index, Type type)
{
    Reader *reader = walk->reader;
    if (!type_is_integer(type))
        READER_FAIL(reader, "an index must be an integer, not %s", reader_type_name(reader, type));
    if (type_is_vector(type))
        splat_pointer(walk, type);
    uint64_t number;
    if (read_index(reader, index, &number)) {
        gep_index_by_number(walk, number);
        return;
    }
    if (is_at_struct(walk))
        fail_member(walk);
    uint64_t size = enter_element(walk);
    if (size != 0)
        add_scaled(walk, index, type, size);
}

/* The constant offset is added last, where it can fold into an addressing mode. */
Value gep_finish(GepWalk *walk)
{
    Reader *reader = walk->reader;
    Type offset_type = type_without_pointers(reader->types, walk->pointer_type);
    if (walk->bytes != 0)
        add_bytes(walk, constant_bits(reader->function, offset_type, walk->bytes));
    return reader_make_copy(reader, walk->pointer);
}

Value make_gep(Reader *reader, uint16_t flags, Type type, Value base, const Value *indices,
               uint32_t count)
{
    GepWalk walk;
    gep_start(&walk, reader, flags, type, base, reader_type(reader, base));
    EACH(step, count)
        gep_index_by_value(&walk, indices[step], reader_type(reader, indices[step]));
    return gep_finish(&walk);
}
