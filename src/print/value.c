/* Spells types, symbols and constants. */
#include "print/printer.h"

void append_parts(Text *text, const char *const *parts)
{
    for (; *parts; parts++) {
        char *to = text_reserve(text, strlen(*parts));
        for (const char *from = *parts; (*to = *from); from++)
            to++;
        text_commit(text, to);
    }
}

/* The next spelling goes straight after this one. */
static const char *take_spelling(Printer *printer)
{
    text_add_char(&printer->spelling, '\0');
    return text_take(&printer->spelling).data;
}

static Text *start_spelling(Printer *printer)
{
    enum { LEAST_ROOM = 256, NEW_ROOM = 8192 };
    printer->spelling.arena = printer->arena;
    if (printer->spelling.bytes.capacity < LEAST_ROOM)
        text_reserve(&printer->spelling, NEW_ROOM);
    return &printer->spelling;
}

const char *join_parts(Printer *printer, const char *const *parts)
{
    append_parts(start_spelling(printer), parts);
    return take_spelling(printer);
}

const char *spell_number(Printer *printer, uint64_t number)
{
    text_add_unsigned(start_spelling(printer), number);
    return take_spelling(printer);
}

static const char *spell_signed(Printer *printer, int64_t number)
{
    text_add_signed(start_spelling(printer), number);
    return take_spelling(printer);
}

static const char *spell_hex(Printer *printer, uint64_t number, uint32_t digits)
{
    text_add_hex(start_spelling(printer), number, digits);
    return take_spelling(printer);
}

const char *spell_text(Text *text)
{
    text_add_char(text, '\0');
    return text->bytes.items;
}

const char *spell_type(Printer *printer, Type type)
{
    uint32_t *number = number_map_slot(printer->arena, &printer->type_numbers, type);
    if (*number == 0) {
        type_print(start_spelling(printer), printer->module->types, type);
        PUSH(printer->arena, printer->type_spellings, take_spelling(printer));
        *number = printer->type_spellings.count;
    }
    return printer->type_spellings.items[*number - 1];
}

const char *spell_string(Printer *printer, String string)
{
    Text text = {.arena = printer->arena};
    text_add_char(&text, '"');
    EACH(index, string.length) {
        uint8_t byte = (uint8_t)string.data[index];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            text_add_char(&text, (char)byte);
        } else {
            text_add_char(&text, '\\');
            text_add_hex(&text, byte, 2);
        }
    }
    text_add_char(&text, '"');
    return spell_text(&text);
}

static bool is_plain_name(String name)
{
    EACH(index, name.length) {
        char letter = name.data[index];
        bool is_letter = (letter | 32) >= 'a' && (letter | 32) <= 'z';
        if (!is_letter && !(is_digit(letter) && index > 0) && letter != '_' && letter != '.' &&
            letter != '$')
            return false;
    }
    return true;
}

/* A private symbol may share its name with one from another file; its label is its own. */
const char *spell_symbol(Printer *printer, SymbolId id)
{
    const Symbol *symbol = module_symbol(printer->module, id);
    bool is_relabelled = symbol->linkage == LINKAGE_INTERNAL && symbol->label.length > 0;
    String name = is_relabelled ? symbol->label : symbol->name;
    return JOIN(printer, "@",
                is_plain_name(name) ? arena_copy_string(printer->arena, name).data
                                    : spell_string(printer, name));
}

const char *spell_address(Printer *printer, Type type, uint32_t space, SymbolId symbol,
                          int64_t offset)
{
    uint32_t own_space = module_symbol(printer->module, symbol)->space;
    const char *own_type = spell_type(printer, type_pointer(own_space));
    const char *pointer_type = spell_type(printer, type_pointer(space));
    const char *text = spell_symbol(printer, symbol);
    if (offset != 0)
        text = JOIN(printer, "getelementptr (i8, ", own_type, " ", text, ", i64 ",
                    spell_signed(printer, offset), ")");
    if (space != own_space)
        text = JOIN(printer, "addrspacecast (", own_type, " ", text, " to ", pointer_type, ")");
    if (!type_is_pointer(type))
        text = JOIN(printer, "ptrtoint (", pointer_type, " ", text, " to ",
                    spell_type(printer, type), ")");
    return text;
}

static const char *spell_extension(const Parameter *parameter)
{
    if (parameter->passing & PASS_SIGN_EXTENDED)
        return "signext ";
    return parameter->passing & PASS_ZERO_EXTENDED ? "zeroext " : "";
}

const char *spell_parameter(Printer *printer, const Parameter *parameter)
{
    Text text = {.arena = printer->arena};
    APPEND(&text, spell_type(printer, parameter->type), " ", spell_extension(parameter));
    if (type_is_pointer(parameter->type)) {
        if (parameter->passing & PASS_NO_ALIAS)
            TEXT_ADD(&text, "noalias ");
        if (parameter->passing & PASS_READ_ONLY)
            TEXT_ADD(&text, "readonly ");
        if (parameter->passing & PASS_BY_VALUE)
            APPEND(&text, "byval(", spell_type(printer, parameter->pointee), ") ");
        if (parameter->passing & PASS_GRID_CONSTANT)
            TEXT_ADD(&text, "\"nvvm.grid_constant\" ");
        if (parameter->align)
            APPEND(&text, "align ", spell_number(printer, parameter->align), " ");
    }
    if (parameter->slot_align)
        APPEND(&text, "alignstack(", spell_number(printer, parameter->slot_align), ") ");
    text.bytes.count--;
    return spell_text(&text);
}

const char *spell_result(Printer *printer, const Parameter *result)
{
    const char *align = result->slot_align ? JOIN(printer, "alignstack(",
                                                  spell_number(printer, result->slot_align), ") ")
                                           : "";
    return JOIN(printer, spell_extension(result), align, spell_type(printer, result->type));
}

const char *spell_calling_convention(Printer *printer, const Symbol *function)
{
    if (!symbol_is_kernel(function))
        return "";
    return string_starts_with(printer->module->triple, STRING("amdgcn")) ? "amdgpu_kernel "
                                                                         : "ptx_kernel ";
}

/* LLVM writes a float as the double of the same value, and a conversion would quiet a NaN. */
static uint64_t single_as_double(uint32_t bits)
{
    if ((bits >> 23 & 0xFF) == 0xFF)
        return (uint64_t)(bits >> 31) << 63 | UINT64_C(0x7FF) << 52 | (bits & low_mask(23)) << 29;
    float single;
    memcpy(&single, &bits, sizeof single);
    double number = single;
    uint64_t wide;
    memcpy(&wide, &number, sizeof wide);
    return wide;
}

static const char *spell_float(Printer *printer, Value value)
{
    uint64_t bits = constant_word_at(printer->body, value, 0);
    switch (type_float_format(type_of(printer->body, value))) {
    case FLOAT_HALF: return JOIN(printer, "0xH", spell_hex(printer, bits, 4));
    case FLOAT_BFLOAT: return JOIN(printer, "0xR", spell_hex(printer, bits, 4));
    case FLOAT_SINGLE:
        return JOIN(printer, "0x", spell_hex(printer, single_as_double((uint32_t)bits), 16));
    case FLOAT_DOUBLE: return JOIN(printer, "0x", spell_hex(printer, bits, 16));
    default:
        return JOIN(printer, "0xL", spell_hex(printer, bits, 16),
                    spell_hex(printer, constant_word_at(printer->body, value, 64), 16));
    }
}

static const char *spell_scalar(Printer *printer, Value value)
{
    Type type = type_of(printer->body, value);
    uint64_t bits = constant_word_at(printer->body, value, 0);
    if (type_is_float(type))
        return spell_float(printer, value);
    if (type_is_pointer(type))
        return bits ? JOIN(printer, "inttoptr (i64 ", spell_number(printer, bits), " to ",
                           spell_type(printer, type), ")")
                    : "null";
    if (type == TYPE_I1)
        return bits ? "true" : "false";
    if (!constant_is_wide(type))
        return spell_signed(printer, sign_extend(bits, type_bits(type)));
    Text text = {.arena = printer->arena};
    TEXT_ADD(&text, "u0x");
    for (uint32_t word = (type_bits(type) + 63) / 64; word-- > 0;)
        text_add_hex(&text, constant_word_at(printer->body, value, 64 * word), 16);
    return spell_text(&text);
}

/* NULL if some member has to be computed. */
static const char *spell_composite(Printer *printer, const Instruction *composite)
{
    const char *open = "[", *close = "]";
    if (type_is_vector(composite->type)) {
        open = "<", close = ">";
    } else if (type_kind(composite->type) == KIND_STRUCT) {
        bool is_packed = type_aggregate(printer->module->types, composite->type)->is_packed;
        open = is_packed ? "<{ " : "{ ", close = is_packed ? " }>" : " }";
    }
    Text text = {.arena = printer->arena};
    Values members = operands_of(printer->body, composite);
    EACH(index, members.count) {
        Printed member = printed(printer, members.items[index]);
        if (member.text[0] == '%')
            return NULL;
        APPEND(&text, index ? ", " : open, spell_typed(printer, member));
    }
    text_add(&text, string_from(close));
    return spell_text(&text);
}

/* NULL for what LLVM has no constant for. */
static const char *spell_constant(Printer *printer, Value value)
{
    const Instruction *constant = at(printer->body, value);
    switch (constant->opcode) {
    case OP_CONSTANT: return spell_scalar(printer, value);
    case OP_UNDEF: return "undef";
    case OP_ZERO: return "zeroinitializer";
    case OP_COMPOSITE: return spell_composite(printer, constant);
    case OP_ADDRESS: {
        uint32_t space = type_is_pointer(constant->type)
                             ? type_address_space(constant->type)
                             : module_symbol(printer->module, constant->c)->space;
        return spell_address(printer, constant->type, space, constant->c,
                             (int64_t)constant_payload(constant));
    }
    default: return NULL;
    }
}

Printed printed(Printer *printer, Value value)
{
    Type type = type_of(printer->body, value);
    if (!value_is_constant(value))
        return printer->values[value];
    const char **known = &printer->constants[value & ~CONSTANT_BIT];
    if (!*known)
        *known = spell_constant(printer, value);
    if (!*known) {
        Text *code = printer->code;
        printer->code = printer->prologue;
        *known = print_instruction(printer, value).text;
        printer->code = code;
    }
    return (Printed){type, *known};
}

Printed new_temporary(Printer *printer, Type type)
{
    TEXT_ADD(start_spelling(printer), "%v");
    text_add_unsigned(&printer->spelling, printer->temporaries++);
    return (Printed){type, take_spelling(printer)};
}

Printed printed_integer(Printer *printer, Type type, int64_t number)
{
    if (!type_is_vector(type))
        return (Printed){type, spell_signed(printer, number)};
    return (Printed){type, JOIN(printer, "splat (", spell_type(printer, type_element(type)), " ",
                                spell_signed(printer, number), ")")};
}

const char *spell_typed(Printer *printer, Printed value)
{
    return JOIN(printer, spell_type(printer, value.type), " ", value.text);
}

const char *spell_operand(Printer *printer, Value value)
{
    return spell_typed(printer, printed(printer, value));
}

const char *spell_intrinsic(Printer *printer, const char *stem, Type first, Type second, Type third)
{
    Type types[] = {first, second, third};
    Text text = {.arena = printer->arena};
    APPEND(&text, "llvm.", stem);
    EACH(index, COUNT_OF(types)) {
        if (types[index] == TYPE_VOID)
            continue;
        text_add_char(&text, '.');
        type_print_short(&text, types[index]);
    }
    return spell_text(&text);
}
