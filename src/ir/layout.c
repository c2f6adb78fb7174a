/* Reads datalayout strings, and answers with sizes and alignments. */
#include "ir/type.h"

enum { MOST_FIELDS = 5, LARGEST_FIELD = 1 << 24 };

static bool set_rule(Layout *layout, char letter, uint32_t bits, uint32_t align, uint32_t preferred)
{
    uint32_t index = 0;
    while (index < layout->rule_count &&
           (layout->rules[index].letter != letter || layout->rules[index].bits != bits))
        index++;
    if (index == COUNT_OF(layout->rules) || !is_power_of_two(align) || align > UINT16_MAX)
        return false;
    layout->rules[index] = (struct AlignRule){letter, (uint16_t)align, bits, preferred};
    layout->rule_count = max_u32(layout->rule_count, index + 1);
    return true;
}

static void note_preference(Layout *layout, uint32_t align, uint32_t preferred)
{
    if (preferred > align && is_power_of_two(preferred) && preferred <= UINT16_MAX)
        layout->most_preferred = max_u32(layout->most_preferred, preferred);
}

/* Numbers separated by colons; an empty one is 0, and a name in brackets may follow the first.
 * Returns their count, or 0 if malformed. */
static uint32_t read_fields(String text, uint32_t fields[MOST_FIELDS])
{
    uint32_t last = 0;
    EACH(index, text.length) {
        char character = text.data[index];
        const char *close = character == '(' && last == 0
                                ? memchr(text.data + index, ')', text.length - index)
                                : NULL;
        if (close)
            index = (uint32_t)(close - text.data);
        else if (character == ':' && last + 1 < MOST_FIELDS)
            last++;
        else if (is_digit(character) && fields[last] < LARGEST_FIELD)
            fields[last] = fields[last] * 10 + (uint32_t)(character - '0');
        else
            return 0;
    }
    return last + 1;
}

static bool read_item(Layout *layout, String item)
{
    uint32_t fields[MOST_FIELDS] = {0};
    /* These flags say that a pointer is not a plain integer, or that null is zero. */
    uint32_t start = 1;
    while (item.data[0] == 'p' && start < item.length && memchr("euz", item.data[start], 3))
        start++;
    uint32_t count = read_fields(string_slice(item, start, item.length), fields);
    switch (item.data[0]) {
    case 'E': return false;
    case 'i':
    case 'f':
    case 'v':
        return count >= 2 &&
               set_rule(layout, item.data[0], fields[0], fields[1] / 8, fields[2] / 8);
    case 'a':
        return count >= 2 && set_rule(layout, 'a', 0, max_u32(fields[1] / 8, 1), fields[2] / 8);
    case 'A':
        layout->stack_space = fields[0];
        return count == 1 && fields[0] <= LIMIT_ADDRESS_SPACE;
    case 'p':
        if (count < 3 || fields[1] == 0 || !is_power_of_two(fields[2] / 8))
            return false;
        /* Address spaces and widths beyond the limits are ignored, since no value can have them. */
        if (fields[0] <= LIMIT_ADDRESS_SPACE && fields[1] <= 64 && fields[2] <= 1024) {
            layout->pointer_bits[fields[0]] = (uint8_t)fields[1];
            layout->pointer_align[fields[0]] = (uint8_t)(fields[2] / 8);
            note_preference(layout, fields[2] / 8, fields[3] / 8);
        }
        return true;
    default: return item.data[0] != '\0' && strchr("emnSPGFs", item.data[0]) != NULL;
    }
}

/* An integer takes the rule of the next width that has one, or else of the widest. */
static uint32_t integer_align(const Layout *layout, uint32_t bits)
{
    const struct AlignRule *best = &layout->rules[0];
    EACH(index, layout->rule_count) {
        const struct AlignRule *rule = &layout->rules[index];
        if (rule->letter != 'i')
            continue;
        if (rule->bits == bits)
            return rule->align;
        if (best->bits < bits ? rule->bits > best->bits
                              : rule->bits > bits && rule->bits < best->bits)
            best = rule;
    }
    return best->align;
}

uint32_t layout_exact_align(const Layout *layout, char letter, uint32_t bits)
{
    EACH(index, layout->rule_count)
        if (layout->rules[index].letter == letter && layout->rules[index].bits == bits)
            return layout->rules[index].align;
    return (uint32_t)ceil_power_of_two((bits + 7) / 8);
}

bool layout_parse(Layout *layout, String text)
{
    *layout = (Layout){.pointer_bits = {64}, .pointer_align = {8}, .text = text};
    for (uint32_t bytes = 1; bytes <= 8; bytes *= 2)
        set_rule(layout, 'i', bytes * 8, min_u32(bytes, 4), bytes);
    for (uint32_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != '-')
            end++;
        if (end == start || !read_item(layout, string_slice(text, start, end)))
            return false;
    }
    EACH(index, layout->rule_count)
        note_preference(layout, layout->rules[index].align, layout->rules[index].preferred);
    uint8_t generic_bits = layout->pointer_bits[0], generic_align = layout->pointer_align[0];
    EACH(space, LIMIT_ADDRESS_SPACE + 1) {
        uint8_t *bits = &layout->pointer_bits[space], *align = &layout->pointer_align[space];
        *align = *bits ? *align : generic_align;
        *bits = *bits ? *bits : generic_bits;
    }
    for (uint32_t bytes = 1; bytes < COUNT_OF(layout->integer_align); bytes++)
        layout->integer_align[bytes] = (uint16_t)integer_align(layout, bytes * 8);
    EACH(format, COUNT_OF(layout->float_align))
        layout->float_align[format] =
            (uint16_t)layout_exact_align(layout, 'f', type_bits(SCALAR_TYPE(KIND_FLOAT, format)));
    return true;
}

/* The size of a pointer, a float or an integer of up to eight whole bytes, and its alignment. */
typedef struct {
    uint32_t size, align; /* the alignment is 0 for any other type */
} Extent;

static ALWAYS_INLINE Extent usual_extent(const Layout *layout, Type type)
{
    uint32_t payload = type >> TYPE_KIND_BITS; /* with the lanes above it */
    if (type_is_integer(type) && payload % 8 == 0 && payload <= 64)
        return (Extent){payload / 8, layout->integer_align[payload / 8]};
    if (type_is_float(type) && payload <= FLOAT_QUAD)
        return (Extent){1U << max_u32(payload, 1), layout->float_align[payload]};
    if (type_is_pointer(type) && payload <= LIMIT_ADDRESS_SPACE)
        return (Extent){(layout->pointer_bits[payload] + 7U) / 8, layout->pointer_align[payload]};
    return (Extent){0};
}

uint32_t type_align(const Types *types, Type type)
{
    const Layout *layout = &types->layout;
    uint32_t align = usual_extent(layout, type).align;
    if (align)
        return align;
    if (type_is_aggregate(type))
        return type_aggregate(types, type)->align;
    if (type_is_vector(type))
        return layout_exact_align(layout, 'v', type_bits(type_without_pointers(types, type)));
    return type_is_integer(type) ? integer_align(layout, type_bits(type)) : 1;
}

uint32_t type_preferred_align(const Types *types, Type type)
{
    enum { OF_STRUCT = 8 };
    uint32_t align = max_u32(type_align(types, type), types->layout.most_preferred);
    while (type_kind(type) == KIND_ARRAY)
        type = type_member(types, type, 0);
    return type_kind(type) == KIND_STRUCT ? max_u32(align, OF_STRUCT) : align;
}

uint64_t type_store_size(const Types *types, Type type)
{
    if (type_is_integer(type) && type >> TYPE_LANES_SHIFT == 0)
        return ((type >> TYPE_KIND_BITS) + 7) / 8;
    if (type_is_aggregate(type))
        return type_aggregate(types, type)->size;
    return type_is_sized(type) ? (type_bits(type_without_pointers(types, type)) + 7) / 8 : 0;
}

uint64_t type_size(const Types *types, Type type)
{
    if (type_is_aggregate(type))
        return type_aggregate(types, type)->size;
    Extent usual = usual_extent(&types->layout, type);
    return usual.align ? align_up(usual.size, usual.align)
                       : align_up(type_store_size(types, type), type_align(types, type));
}
