/* Lays a value's registers out as memory would hold them, and reads other types from such a
 * layout. Loads, stores and bitcasts are all made of these two steps. */
#include "legalize/legalizer.h"

/* Only the first `bits` of the type count: the rest is the garbage of a promoted integer. */
static void add_fragments(Legalizer *pass, Fragments *fragments, Type type, uint32_t offset,
                          uint32_t bits)
{
    if (is_legal(pass, type)) {
        PUSH(pass->scratch, *fragments,
             (Fragment){offset, min_u32(bits, type_bits(type)), type, NO_VALUE});
        return;
    }
    uint32_t count = part_count(pass, type);
    uint32_t done = 0;
    EACH(index, count) {
        Type part = part_type(pass, type, index);
        if (type_is_aggregate(type)) {
            uint32_t start = (uint32_t)type_member_offset(pass->types, type, index) * 8;
            add_fragments(pass, fragments, part, offset + start, UINT32_MAX);
        } else {
            add_fragments(pass, fragments, part, offset + done,
                          min_u32(bits, type_bits(type)) - done);
            done += type_bits(part);
        }
    }
}

Fragments fragments_of_type(Legalizer *pass, Type type)
{
    Fragments fragments = {0};
    add_fragments(pass, &fragments, type, 0, UINT32_MAX);
    return fragments;
}

Fragments fragments_of_value(Legalizer *pass, Value value)
{
    Fragments fragments = fragments_of_type(pass, type_here(pass, value));
    Indices registers = {0};
    add_registers(pass, &registers, value);
    EACH(index, fragments.count)
        fragments.items[index].value = registers.items[index];
    return fragments;
}

/* The first fragment that ends after the offset. */
uint32_t fragments_find(const Fragments *fragments, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = fragments->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (fragments->items[middle].offset + fragments->items[middle].bits <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_integer_twin(const Legalizer *pass, Type type)
{
    return is_legal(pass, type_integer(min_u32(type_bits(type), LIMIT_INTEGER_BITS)));
}

/* The bits that a fragment shares with the wanted ones, in their place in an integer; zeros below.
 */
static Value overlap(Legalizer *pass, Fragment fragment, Fragment wanted, Type integer)
{
    if (!has_integer_twin(pass, fragment.type)) {
        Fragments lanes = {0};
        uint32_t bits = type_element_bits(fragment.type);
        EACH(lane, type_lanes(fragment.type)) {
            Fragments own = fragments_of_value(pass, lane_of(pass, fragment.value, lane));
            own.items[0].offset = fragment.offset + lane * bits;
            PUSH(pass->scratch, lanes, own.items[0]);
        }
        return fragments_read(pass, &lanes,
                              (Fragment){wanted.offset, wanted.bits, integer, NO_VALUE});
    }
    Value bits = as_integer(pass, fragment.value);
    uint32_t start = max_u32(fragment.offset, wanted.offset);
    uint32_t end = fragment.offset + fragment.bits;
    bits = binary_with(pass, OP_LSHR, bits, start - fragment.offset);
    bits = resize(pass, OP_ZEXT, integer, bits);
    if (end < wanted.offset + wanted.bits)
        bits = extend_in_register(pass, OP_ZEXT, bits, end - start);
    return binary_with(pass, OP_SHL, bits, start - wanted.offset);
}

static Value read_lanes(Legalizer *pass, const Fragments *fragments, Fragment wanted)
{
    Type element = type_element(wanted.type);
    Value *lanes = new_values(pass, type_lanes(wanted.type));
    EACH(lane, type_lanes(wanted.type))
        lanes[lane] =
            fragments_assemble(pass, fragments, element, wanted.offset + lane * type_bits(element));
    return from_lanes(pass, wanted.type, lanes);
}

Value fragments_read(Legalizer *pass, const Fragments *fragments, Fragment wanted)
{
    uint32_t index = fragments_find(fragments, wanted.offset);
    uint32_t end = wanted.offset + wanted.bits;
    Fragment first = index < fragments->count ? fragments->items[index] : (Fragment){0};
    bool is_within_first = first.offset <= wanted.offset && end <= first.offset + first.bits;
    if (is_within_first && first.offset == wanted.offset &&
        type_bits(first.type) == type_bits(wanted.type))
        return bitcast(pass, wanted.type, first.value);
    if (is_within_first && type_is_vector(first.type) &&
        type_element_bits(first.type) == wanted.bits && type_bits(wanted.type) == wanted.bits &&
        (wanted.offset - first.offset) % wanted.bits == 0)
        return bitcast(pass, wanted.type,
                       lane_of(pass, first.value, (wanted.offset - first.offset) / wanted.bits));
    if (type_is_vector(wanted.type) && !(is_within_first && has_integer_twin(pass, wanted.type)))
        return read_lanes(pass, fragments, wanted);

    Type integer = type_integer(type_bits(wanted.type));
    Value result = number(pass, integer, 0);
    for (; index < fragments->count && fragments->items[index].offset < end; index++)
        result =
            binary(pass, OP_OR, result, overlap(pass, fragments->items[index], wanted, integer));
    return bitcast(pass, wanted.type, result);
}

Value fragments_assemble(Legalizer *pass, const Fragments *fragments, Type type, uint32_t offset)
{
    Fragments wanted = {0};
    add_fragments(pass, &wanted, type, offset, UINT32_MAX);
    Indices registers = {0};
    EACH(index, wanted.count) {
        Value value = fragments_read(pass, fragments, wanted.items[index]);
        PUSH(pass->scratch, registers, value);
    }
    uint32_t taken = 0;
    return take_registers(pass, type, &registers, &taken);
}
