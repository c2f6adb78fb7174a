/* Prints the instructions that only legalisation makes, as plain ones that compute the same. */
#include "print/printer.h"

static Printed operand_as(Printer *printer, Value value, Type type)
{
    return print_conversion(printer, printed(printer, value), type, false);
}

static Printed with_number(Printer *printer, const char *operation, Printed value, int64_t number)
{
    return print_binary(printer, operation, value, printed_integer(printer, value.type, number));
}

/* Twice as wide, so that no shift by up to the type's own width is out of range. */
static Type doubled(Type type)
{
    return type_integer(2 * type_bits(type));
}

static Printed print_pair(Printer *printer, Value low, Value high)
{
    Type half = type_of(printer->body, low);
    Printed upper =
        with_number(printer, "shl", operand_as(printer, high, doubled(half)), type_bits(half));
    return print_binary(printer, "or", operand_as(printer, low, doubled(half)), upper);
}

static Printed print_result(Printer *printer, const Instruction *result)
{
    const Instruction *source = at(printer->body, result->a);
    if (source->opcode == OP_UNPACK) {
        Type whole = type_integer(type_bits(type_of(printer->body, source->a)));
        Printed bits = operand_as(printer, source->a, whole);
        if (result->b > 0)
            bits = with_number(printer, "lshr", bits, result->b * type_bits(result->type));
        return print_conversion(printer, bits, result->type, false);
    }
    Printed vector = printed(printer, result->a);
    Printed lane =
        PRINT_LINE(printer, type_element(vector.type), "extractelement ",
                   spell_typed(printer, vector), ", i32 ", spell_number(printer, result->b));
    return print_conversion(printer, lane, result->type,
                            source->opcode == OP_LOAD && source->access.is_signed);
}

static Printed print_space_cast(Printer *printer, const Instruction *cast)
{
    Type specific = type_pointer(cast->access.space), generic = type_pointer(0);
    bool is_to_generic = cast->opcode == OP_TO_GENERIC;
    Printed pointer = operand_as(printer, cast->a, is_to_generic ? specific : generic);
    pointer = print_cast(printer, "addrspacecast", pointer, is_to_generic ? generic : specific);
    return print_conversion(printer, pointer, cast->type, false);
}

static Printed print_wide_product(Printer *printer, const Instruction *product)
{
    bool is_signed = product->opcode == OP_SMUL_WIDE;
    Printed a = print_conversion(printer, printed(printer, product->a), product->type, is_signed);
    Printed b = print_conversion(printer, printed(printer, product->b), product->type, is_signed);
    return print_binary(printer, "mul", a, b);
}

/* The low `length` bits of a value of doubled width, extended to `type`. */
static Printed print_low_bits(Printer *printer, Printed value, Value length, bool is_signed,
                              Type type)
{
    Printed unused =
        print_binary(printer, "sub", printed_integer(printer, value.type, type_bits(value.type)),
                     operand_as(printer, length, value.type));
    value = print_binary(printer, "shl", value, unused);
    value = print_binary(printer, is_signed ? "ashr" : "lshr", value, unused);
    return print_conversion(printer, value, type, false);
}

static Printed print_bit_extract(Printer *printer, const Instruction *extract)
{
    bool is_signed = extract->opcode == OP_SBIT_EXTRACT;
    Type wide = doubled(extract->type);
    Printed value = print_conversion(printer, printed(printer, extract->a), wide, is_signed);
    value = print_binary(printer, "ashr", value, operand_as(printer, extract->b, wide));
    return print_low_bits(printer, value, extract->c, is_signed, extract->type);
}

static Printed print_bit_insert(Printer *printer, const Instruction *insert)
{
    const Value *operands = operands_of(printer->body, insert).items;
    Type wide = doubled(insert->type);
    Printed start = operand_as(printer, operands[2], wide);
    Printed whole = operand_as(printer, operands[1], wide);
    Printed mask =
        print_low_bits(printer, printed_integer(printer, wide, -1), operands[3], false, wide);
    mask = print_binary(printer, "shl", mask, start);
    Printed field = print_binary(printer, "shl", operand_as(printer, operands[0], wide), start);
    Printed change = print_binary(printer, "and", print_binary(printer, "xor", whole, field), mask);
    return print_conversion(printer, print_binary(printer, "xor", whole, change), insert->type,
                            false);
}

static Printed print_permutation(Printer *printer, const Instruction *permute)
{
    Printed bytes = print_pair(printer, permute->a, permute->b);
    Printed selectors = operand_as(printer, permute->c, bytes.type);
    Printed result = printed_integer(printer, bytes.type, 0);
    EACH(index, 4) {
        Printed selector =
            with_number(printer, "and", with_number(printer, "lshr", selectors, 4 * index), 7);
        Printed byte =
            print_binary(printer, "lshr", bytes, with_number(printer, "shl", selector, 3));
        byte = with_number(printer, "shl", with_number(printer, "and", byte, 255), 8 * index);
        result = print_binary(printer, "or", result, byte);
    }
    return print_conversion(printer, result, permute->type, false);
}

static Printed print_carry_link(Printer *printer, Value value)
{
    const Instruction *link = at(printer->body, value);
    bool adds = link->opcode == OP_ADD_FIRST || link->opcode == OP_ADD_MIDDLE ||
                link->opcode == OP_ADD_LAST;
    const char *operation = adds ? "add" : "sub";
    Type wide = doubled(link->type);
    Printed a = operand_as(printer, link->a, wide);
    Printed total = print_binary(printer, operation, a, operand_as(printer, link->b, wide));
    if (link->opcode != OP_ADD_FIRST && link->opcode != OP_SUB_FIRST)
        total = print_binary(printer, operation, total, printer->carries[link->c]);
    if (link->opcode != OP_ADD_LAST && link->opcode != OP_SUB_LAST)
        printer->carries[value] = with_number(
            printer, "and", with_number(printer, "lshr", total, type_bits(link->type)), 1);
    return print_conversion(printer, total, link->type, false);
}

/* For the instructions of the calling convention, which LLVM IR cannot express. */
static Printed print_opaque(Printer *printer, const Instruction *instruction)
{
    Printed arguments[] = {printed_integer(printer, TYPE_I32, instruction->detail),
                           printed_integer(printer, TYPE_I32, instruction->c)};
    Text name = {.arena = printer->arena};
    APPEND(&name, "ptxc.", opcode_name(instruction->opcode), ".");
    type_print_short(&name, instruction->type);
    return print_call(printer, instruction->type, "", spell_text(&name), arguments, 2);
}

Printed print_lowered_instruction(Printer *printer, Value value)
{
    const Instruction *instruction = at(printer->body, value);
    switch (instruction->opcode) {
    case OP_PARTS:
    case OP_TUPLE:
    case OP_UNPACK: return (Printed){TYPE_VOID, ""};
    case OP_RESULT: {
        Opcode source = opcode_of(printer->body, instruction->a);
        return source == OP_UNPACK || source == OP_LOAD || source == OP_FCMP
                   ? print_result(printer, instruction)
                   : print_opaque(printer, instruction);
    }
    case OP_MOVE: return operand_as(printer, instruction->a, instruction->type);
    case OP_PACK:
        return print_conversion(printer, print_pair(printer, instruction->a, instruction->b),
                                instruction->type, false);
    case OP_TO_GENERIC:
    case OP_FROM_GENERIC: return print_space_cast(printer, instruction);
    case OP_SEXT_IN_REGISTER:
        return print_low_bits(printer, printed(printer, instruction->a), instruction->b, true,
                              instruction->type);
    case OP_UMUL_WIDE:
    case OP_SMUL_WIDE: return print_wide_product(printer, instruction);
    case OP_UBIT_EXTRACT:
    case OP_SBIT_EXTRACT: return print_bit_extract(printer, instruction);
    case OP_BIT_INSERT: return print_bit_insert(printer, instruction);
    case OP_PERMUTE_BYTES: return print_permutation(printer, instruction);
    case OP_ADD_FIRST:
    case OP_ADD_MIDDLE:
    case OP_ADD_LAST:
    case OP_SUB_FIRST:
    case OP_SUB_MIDDLE:
    case OP_SUB_LAST: return print_carry_link(printer, value);
    default: return print_opaque(printer, instruction);
    }
}
