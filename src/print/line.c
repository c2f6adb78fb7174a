/* Adds the lines of code that every kind of instruction is printed with. */
#include "print/printer.h"

Printed print_line(Printer *printer, Type type, const char *const *parts)
{
    Printed result = type == TYPE_VOID ? (Printed){type, ""} : new_temporary(printer, type);
    APPEND(printer->code, "  ", result.text, type == TYPE_VOID ? "" : " = ");
    append_parts(printer->code, parts);
    if (printer->keeps_subnormals)
        TEXT_ADD(printer->code, ", !ptxc.subnormals !{}");
    text_add_char(printer->code, '\n');
    return result;
}

Printed print_binary(Printer *printer, const char *operation, Printed a, Printed b)
{
    return PRINT_LINE(printer, a.type, operation, " ", spell_typed(printer, a), ", ", b.text);
}

Printed print_cast(Printer *printer, const char *operation, Printed value, Type type)
{
    if (value.type == type)
        return value;
    return PRINT_LINE(printer, type, operation, " ", spell_typed(printer, value), " to ",
                      spell_type(printer, type));
}

Printed print_call(Printer *printer, Type type, const char *flags, const char *name,
                   const Printed *arguments, uint32_t count)
{
    Text call = {.arena = printer->arena};
    APPEND(&call, "call", flags, " ", spell_type(printer, type), " @", name, "(");
    APPEND(printer->declarations, "declare ", spell_type(printer, type), " @", name, "(");
    EACH(index, count) {
        const char *comma = index ? ", " : "";
        APPEND(&call, comma, spell_typed(printer, arguments[index]));
        APPEND(printer->declarations, comma, spell_type(printer, arguments[index].type));
    }
    TEXT_ADD(&call, ")");
    TEXT_ADD(printer->declarations, ")\n");
    return PRINT_LINE(printer, type, spell_text(&call));
}

Printed print_conversion(Printer *printer, Printed value, Type type, bool is_signed)
{
    if (value.type == type)
        return value;
    Type from = type_without_pointers(printer->module->types, value.type);
    Type to = type_without_pointers(printer->module->types, type);
    value = print_cast(printer, "ptrtoint", value, from);
    if (type_bits(from) != type_bits(to)) {
        const char *extension = is_signed ? "sext" : "zext";
        value = print_cast(printer, "bitcast", value, type_integer(type_bits(from)));
        value = print_cast(printer, type_bits(to) < type_bits(from) ? "trunc" : extension, value,
                           type_integer(type_bits(to)));
    }
    return print_cast(printer, "inttoptr", print_cast(printer, "bitcast", value, to), type);
}
