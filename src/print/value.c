/* Spells types, symbols and constants. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "print/printer.h"

const char *spell(Printer *printer, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = arena_allocate(printer->arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

const char *spell_text(Text *text)
{
    text_add_char(text, '\0');
    return text->bytes.items;
}

const char *spell_type(Printer *printer, Type type)
{
    Text text = {.arena = printer->arena};
    type_print(&text, printer->module->types, type);
    return spell_text(&text);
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
    return is_plain_name(name) ? spell(printer, "@%.*s", (int)name.length, name.data)
                               : spell(printer, "@%s", spell_string(printer, name));
}

const char *spell_address(Printer *printer, Type type, uint32_t space, SymbolId symbol,
                          int64_t offset)
{
    uint32_t own_space = module_symbol(printer->module, symbol)->space;
    const char *own_type = spell_type(printer, type_pointer(own_space));
    const char *pointer_type = spell_type(printer, type_pointer(space));
    const char *text = spell_symbol(printer, symbol);
    if (offset != 0)
        text = spell(printer, "getelementptr (i8, %s %s, i64 %" PRId64 ")", own_type, text, offset);
    if (space != own_space)
        text = spell(printer, "addrspacecast (%s %s to %s)", own_type, text, pointer_type);
    if (!type_is_pointer(type))
        text =
            spell(printer, "ptrtoint (%s %s to %s)", pointer_type, text, spell_type(printer, type));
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
    text_format(&text, "%s %s", spell_type(printer, parameter->type), spell_extension(parameter));
    if (type_is_pointer(parameter->type)) {
        if (parameter->passing & PASS_NO_ALIAS)
            TEXT_ADD(&text, "noalias ");
        if (parameter->passing & PASS_READ_ONLY)
            TEXT_ADD(&text, "readonly ");
        if (parameter->passing & PASS_BY_VALUE)
            text_format(&text, "byval(%s) ", spell_type(printer, parameter->pointee));
        if (parameter->passing & PASS_GRID_CONSTANT)
            TEXT_ADD(&text, "\"nvvm.grid_constant\" ");
        if (parameter->align)
            text_format(&text, "align %u ", parameter->align);
    }
    if (parameter->slot_align)
        text_format(&text, "alignstack(%u) ", parameter->slot_align);
    text.bytes.count--;
    return spell_text(&text);
}

const char *spell_result(Printer *printer, const Parameter *result)
{
    return spell(printer, "%s%s", spell_extension(result), spell_type(printer, result->type));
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
    case FLOAT_HALF: return spell(printer, "0xH%04" PRIX64, bits);
    case FLOAT_BFLOAT: return spell(printer, "0xR%04" PRIX64, bits);
    case FLOAT_SINGLE: return spell(printer, "0x%016" PRIX64, single_as_double((uint32_t)bits));
    case FLOAT_DOUBLE: return spell(printer, "0x%016" PRIX64, bits);
    default:
        return spell(printer, "0xL%016" PRIX64 "%016" PRIX64, bits,
                     constant_word_at(printer->body, value, 64));
    }
}

static const char *spell_scalar(Printer *printer, Value value)
{
    Type type = type_of(printer->body, value);
    uint64_t bits = constant_word_at(printer->body, value, 0);
    if (type_is_float(type))
        return spell_float(printer, value);
    if (type_is_pointer(type))
        return bits ? spell(printer, "inttoptr (i64 %" PRIu64 " to %s)", bits,
                            spell_type(printer, type))
                    : "null";
    if (type == TYPE_I1)
        return bits ? "true" : "false";
    if (!constant_is_wide(type))
        return spell(printer, "%" PRId64, sign_extend(bits, type_bits(type)));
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
        text_format(&text, "%s%s", index ? ", " : open, spell_typed(printer, member));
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

Printed printed_integer(Printer *printer, Type type, int64_t number)
{
    if (!type_is_vector(type))
        return (Printed){type, spell(printer, "%" PRId64, number)};
    return (Printed){type, spell(printer, "splat (%s %" PRId64 ")",
                                 spell_type(printer, type_element(type)), number)};
}

const char *spell_typed(Printer *printer, Printed value)
{
    return spell(printer, "%s %s", spell_type(printer, value.type), value.text);
}

const char *spell_operand(Printer *printer, Value value)
{
    return spell_typed(printer, printed(printer, value));
}

const char *spell_intrinsic(Printer *printer, const char *stem, Type first, Type second, Type third)
{
    Type types[] = {first, second, third};
    Text text = {.arena = printer->arena};
    text_format(&text, "llvm.%s", stem);
    EACH(index, COUNT_OF(types)) {
        if (types[index] == TYPE_VOID)
            continue;
        text_add_char(&text, '.');
        type_print_short(&text, types[index]);
    }
    return spell_text(&text);
}
