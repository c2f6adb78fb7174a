/* bitextract and bitinsert: a field of a byte type, taken as any other type of its width. */
#include "read/operations.h"

/* The integers that have the bits of `field`, which must fit in `whole` lane by lane. */
static Type field_integers(const Reader *reader, Type whole, Type field, Value offset)
{
    Type bits = type_without_pointers(reader->types, field);
    if (!type_is_integer(whole) || !(type_is_integer(bits) || type_is_float(bits)) ||
        type_with_element(whole, type_element(bits)) != bits ||
        type_element_bits(bits) > type_element_bits(whole))
        READER_FAIL(reader, "%s has no field of type %s", reader_type_name(reader, whole),
                    reader_type_name(reader, field));
    Type wanted = type_with_element(whole, TYPE_I32);
    if (reader_type(reader, offset) != wanted)
        READER_FAIL(reader, "the offset of the field must have type %s",
                    reader_type_name(reader, wanted));
    return type_with_element(whole, type_integer(type_element_bits(bits)));
}

Value make_bit_extract(Reader *reader, Type type, Value whole, Value offset)
{
    Type own = reader_type(reader, whole), integers = field_integers(reader, own, type, offset);
    offset = make_resize(reader, OP_ZEXT, type_element_bits(own), offset);
    Value field = make_resize(reader, OP_ZEXT, type_element_bits(integers),
                              make_like(reader, OP_LSHR, whole, offset));
    return make_cast(reader, type_is_pointer(type) ? OP_INTTOPTR : OP_BITCAST, 0, type, field);
}

Value make_bit_insert(Reader *reader, Value whole, Value field, Value offset)
{
    Type own = reader_type(reader, whole), type = reader_type(reader, field);
    Type integers = field_integers(reader, own, type, offset);
    offset = make_resize(reader, OP_ZEXT, type_element_bits(own), offset);
    field = make_cast(reader, type_is_pointer(type) ? OP_PTRTOINT : OP_BITCAST, 0, integers, field);
    field = make_resize(reader, OP_ZEXT, type_element_bits(own), field);
    Value ones = constant_mask(reader->function, own, 0, type_element_bits(integers));
    Value others = make_with(reader, OP_XOR, make_like(reader, OP_SHL, ones, offset), -1);
    Value kept = make_like(reader, OP_AND, whole, others);
    return make_like(reader, OP_OR, kept, make_like(reader, OP_SHL, field, offset));
}
