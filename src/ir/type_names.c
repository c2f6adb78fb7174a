/* The spellings of types. */
#include "ir/type.h"

static const char FLOAT_NAMES[][8] = {"half", "bfloat", "float", "double", "fp128"};
static const char SHORT_FLOAT_NAMES[][8] = {"f16", "bf16", "f32", "f64", "f128"};
static const char OTHER_NAMES[][12] = {"label", "metadata", "token", "opaque"};

enum { LONGEST_NAME = 120 };

static void print_scalar(Text *text, Type type)
{
    uint32_t payload = type >> TYPE_KIND_BITS;
    switch (type_kind(type)) {
    case KIND_INTEGER: text_format(text, "i%u", payload); break;
    case KIND_FLOAT: text_add(text, string_from(FLOAT_NAMES[payload])); break;
    case KIND_POINTER:
        TEXT_ADD(text, "ptr");
        if (payload != 0)
            text_format(text, " addrspace(%u)", payload);
        break;
    case KIND_OTHER: text_add(text, string_from(OTHER_NAMES[payload])); break;
    default: TEXT_ADD(text, "void"); break;
    }
}

/* Stops soon after the text is `longest` bytes long. */
static void print_up_to(Text *text, const Types *types, Type type, uint32_t longest)
{
    if (type_kind(type) == KIND_STRUCT) {
        const Aggregate *aggregate = type_aggregate(types, type);
        text_add(text, aggregate->is_packed ? STRING("<{") : STRING("{"));
        for (uint64_t index = 0; index < aggregate->count && text->bytes.count < longest; index++) {
            text_add(text, index ? STRING(", ") : STRING(" "));
            print_up_to(text, types, aggregate->members[index], longest);
        }
        text_add(text, aggregate->is_packed ? STRING(" }>") : STRING(" }"));
    } else if (type_kind(type) == KIND_ARRAY || type_is_vector(type)) {
        text_add_char(text, type_is_vector(type) ? '<' : '[');
        text_add_unsigned(text, type_member_count(types, type));
        TEXT_ADD(text, " x ");
        print_up_to(text, types, type_member(types, type, 0), longest);
        text_add_char(text, type_is_vector(type) ? '>' : ']');
    } else {
        print_scalar(text, type);
    }
}

void type_print(Text *text, const Types *types, Type type)
{
    print_up_to(text, types, type, UINT32_MAX);
}

const char *type_name(Arena *arena, const Types *types, Type type)
{
    Text text = {.arena = arena};
    print_up_to(&text, types, type, LONGEST_NAME);
    if (text.bytes.count > LONGEST_NAME) {
        text.bytes.count = LONGEST_NAME;
        TEXT_ADD(&text, "...");
    }
    text_add_char(&text, '\0');
    return text.bytes.items;
}

void type_print_short(Text *text, Type type)
{
    if (type_is_vector(type))
        text_format(text, "v%u", type_lanes(type));
    if (type_is_float(type))
        text_add(text, string_from(SHORT_FLOAT_NAMES[type_float_format(type)]));
    else if (type_is_pointer(type))
        text_format(text, "p%u", type_address_space(type));
    else
        print_scalar(text, type_element(type));
}

/* Takes a letter and a number of at most `highest` off the front of the name. */
static bool take_number(String *name, char letter, uint32_t highest, uint32_t *number)
{
    if (name->length == 0 || name->data[0] != letter)
        return false;
    uint32_t end = 1;
    uint32_t sum = 0;
    for (; end < name->length && is_digit(name->data[end]); end++)
        if ((sum = sum * 10 + (uint32_t)(name->data[end] - '0')) > highest)
            return false;
    if (end == 1)
        return false;
    *number = sum;
    *name = string_slice(*name, end, name->length);
    return true;
}

Type type_parse_short(String name)
{
    uint32_t lanes = 0;
    uint32_t number = 0;
    if (take_number(&name, 'v', LIMIT_LANES, &lanes) && lanes == 0)
        return TYPE_VOID;
    EACH(format, COUNT_OF(SHORT_FLOAT_NAMES))
        if (string_equal(name, string_from(SHORT_FLOAT_NAMES[format])))
            return type_vector(SCALAR_TYPE(KIND_FLOAT, format), lanes);
    if (take_number(&name, 'i', LIMIT_INTEGER_BITS, &number))
        return name.length == 0 && number != 0 ? type_vector(type_integer(number), lanes)
                                               : TYPE_VOID;
    if (take_number(&name, 'p', LIMIT_ADDRESS_SPACE, &number) && name.length == 0)
        return type_vector(type_pointer(number), lanes);
    return TYPE_VOID;
}
