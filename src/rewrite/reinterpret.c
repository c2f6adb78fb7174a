#include "rewrite/reinterpret.h"

static Type stored_integer(const Builder *builder, Type type)
{
    return type_integer(8 * (uint32_t)type_store_size(builder->function->types, type));
}

static Value convert(Builder *builder, Opcode opcode, Type type, Value value)
{
    if (type_of(builder->body, value) == type)
        return value;
    return build(builder, (Instruction){.opcode = (uint8_t)opcode,
                                        .flags = opcode == OP_BITCAST ? 0 : KEEPS_PROVENANCE,
                                        .type = type,
                                        .a = value});
}

/* The value's bits, zero-extended. */
static Value to_integer(Builder *builder, Value value, Type integer)
{
    Type plain = type_without_pointers(builder->function->types, type_of(builder->body, value));
    value = convert(builder, OP_PTRTOINT, plain, value);
    value = convert(builder, OP_BITCAST, type_integer(type_bits(plain)), value);
    return build_resize(builder, OP_ZEXT, integer, value);
}

static Value from_integer(Builder *builder, Value value, Type type)
{
    Type plain = type_without_pointers(builder->function->types, type);
    value = build_resize(builder, OP_ZEXT, type_integer(type_bits(plain)), value);
    return convert(builder, OP_INTTOPTR, type, convert(builder, OP_BITCAST, plain, value));
}

static Value shifted(Builder *builder, Opcode shift, Value value, uint32_t bytes)
{
    Type type = type_of(builder->body, value);
    return build_binary(builder, shift, value, constant_bits(builder->function, type, 8 * bytes));
}

Value build_bytes_of(Builder *builder, Value whole, uint32_t offset, Type type)
{
    Type whole_type = type_of(builder->body, whole);
    if (whole_type == type)
        return whole;
    if (opcode_of(builder->body, whole) == OP_UNDEF)
        return constant_undef(builder->function, type);
    Value bits = to_integer(builder, whole, stored_integer(builder, whole_type));
    return from_integer(builder, shifted(builder, OP_LSHR, bits, offset), type);
}

Value build_bytes_replaced(Builder *builder, Value whole, uint32_t offset, Value part)
{
    Type type = type_of(builder->body, whole);
    Type integer = stored_integer(builder, type);
    Type part_integer = stored_integer(builder, type_of(builder->body, part));
    if (part_integer == integer)
        return build_bytes_of(builder, part, 0, type);
    /* Arithmetic on an undefined part would spoil the bytes beside it. */
    if (opcode_of(builder->body, part) == OP_UNDEF)
        return whole;
    Value bits = shifted(builder, OP_SHL, to_integer(builder, part, integer), offset);
    if (opcode_of(builder->body, whole) != OP_UNDEF) {
        Function *function = builder->function;
        Value hole =
            constant_mask(function, integer, 8 * offset, 8 * offset + type_bits(part_integer));
        Value mask = build_binary(builder, OP_XOR, hole, constant_signed(function, integer, -1));
        Value kept = build_binary(builder, OP_AND, to_integer(builder, whole, integer), mask);
        bits = build_binary(builder, OP_OR, kept, bits);
    }
    return from_integer(builder, bits, type);
}

Value build_byte_splat(Builder *builder, Value byte, uint32_t size)
{
    Type integer = type_integer(8 * size);
    Value ones = constant_bits(builder->function, integer, UINT64_MAX / UINT8_MAX);
    return build_binary(builder, OP_MUL, build_resize(builder, OP_ZEXT, integer, byte), ones);
}

Value build_member(Builder *builder, Value whole, uint32_t index)
{
    Type type = type_of(builder->body, whole);
    Instruction extract = {.opcode = OP_EXTRACT_VALUE,
                           .type = type_member(builder->function->types, type, index),
                           .a = whole,
                           .b = index};
    if (type_is_vector(type)) {
        extract.opcode = OP_EXTRACT_ELEMENT;
        extract.b = constant_bits(builder->function, TYPE_I32, index);
    }
    return build(builder, extract);
}
