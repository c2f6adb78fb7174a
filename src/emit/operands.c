/* Operands, and the moves that put them in registers. */
#include "emit/writer.h"

/* The bits from `start` on. What is undefined reads as zero. */
static uint64_t bits_of(const Body *body, Value constant, uint32_t start)
{
    const Instruction *instruction = at(body, constant);
    if (instruction->opcode == OP_CONSTANT)
        return constant_is_wide(instruction->type) ? constant_word_at(body, constant, start)
                                                   : constant_payload(instruction);
    uint64_t bits = 0;
    if (instruction->opcode == OP_COMPOSITE) {
        Values lanes = operands_of(body, instruction);
        uint32_t width = type_element_bits(instruction->type);
        EACH(lane, min_u32(lanes.count, 64 / width))
            bits |= bits_of(body, lanes.items[lane], 0) << lane * width;
    }
    return bits;
}

static char *write_number(char *to, Type type, uint64_t bits)
{
    if (type == TYPE_I1)
        return write_decimal(to, bits);
    if (type_is_scalar_integer(type))
        return write_signed(to, sign_extend(bits, type_bits(type)));
    *to++ = '0';
    *to++ = type == TYPE_F32 ? 'f' : type == TYPE_F64 ? 'd' : 'x';
    return write_hex(to, bits, min_u32(type_bits(type), 64) / 4);
}

static char *write_offset(char *to, int64_t offset)
{
    return write_signed(WRITE_LITERAL(to, "+"), offset);
}

static char *write_address(Writer *writer, char *to, const Instruction *address)
{
    const Module *module = writer->function->module;
    int64_t offset = (int64_t)constant_payload(address);
    SymbolId id = symbol_to_name(module, address->c, &offset);
    PUSH(writer->lasting, writer->emitted.symbols, id);
    to = write_long_string(writer, to, module_symbol(module, id)->label);
    return offset ? write_offset(to, offset) : to;
}

static char *write_slot(Writer *writer, char *to, const Instruction *slot)
{
    switch ((SlotKind)slot->detail) {
    case SLOT_FRAME: return write_frame_name(writer, to);
    case SLOT_RESULT: return WRITE_LITERAL(to, RESULT_NAME);
    case SLOT_CALL_RESULT: return WRITE_LITERAL(to, CALL_RESULT_NAME);
    case SLOT_PARAMETER: to = WRITE_LITERAL(to, PARAMETER_NAME); break;
    case SLOT_CALL_ARGUMENT: to = WRITE_LITERAL(to, CALL_ARGUMENT_NAME); break;
    }
    return write_decimal(to, slot->c);
}

/* The text of a number or slot is kept for the next time, if it fits. */
OUT_OF_LINE static char *write_constant(Writer *writer, char *to, Value value)
{
    const Body *body = writer->body;
    const Instruction *constant = &body->constants->values.items[value & ~CONSTANT_BIT];
    char *end;
    if (constant->opcode == OP_CONSTANT && constant->detail != WIDE_CONSTANT) {
        end = write_number(to, constant->type, constant_payload(constant));
    } else if (constant->opcode == OP_SLOT) {
        end = write_slot(writer, to, constant);
    } else if (constant->opcode == OP_ADDRESS) {
        return write_address(writer, to, constant);
    } else if (constant->opcode == OP_ROUTINE) {
        PUSH(writer->lasting, writer->emitted.routines, constant->c);
        return write_word(writer, to, constant->c);
    } else if (constant_is_wide(constant->type)) {
        end = write_number(WRITE_LITERAL(to, "{"), TYPE_I64, bits_of(body, value, 0));
        end = write_number(WRITE_LITERAL(end, ", "), TYPE_I64, bits_of(body, value, 64));
        return WRITE_LITERAL(end, "}");
    } else {
        end = write_number(to, constant->type, bits_of(body, value, 0));
    }
    OperandText *spelling = text_of(writer, value);
    size_t length = (size_t)(end - to);
    memcpy(spelling, to, sizeof *spelling);
    spelling->length = length <= sizeof spelling->text ? (uint8_t)length : 0;
    return end;
}

OUT_OF_LINE static char *write_sum(Writer *writer, char *to, const Operand *sum)
{
    return write_offset(write_operand(writer, to, sum[0]), (int32_t)sum[1]);
}

OUT_OF_LINE char *write_operands(Writer *writer, char *to, const Operand *operands, uint32_t count)
{
    EACH(index, count)
        to = write_operand(writer, index ? WRITE_LITERAL(to, ", ") : to, operands[index]);
    return to;
}

char *write_other_operand(Writer *writer, char *to, Operand operand)
{
    if (operand_form(operand) == OPERAND_SUM)
        return write_sum(writer, to, parts_of(writer, operand));
    if (operand_is_immediate(operand))
        return write_constant(writer, to, operand);
    if (operand_form(operand) == OPERAND_TUPLE)
        return write_operands(writer, to, parts_of(writer, operand) + 1,
                              *parts_of(writer, operand));
    if (operand_form(operand) == OPERAND_MOVED)
        return copy_operand_text(to, &materialized_constant(writer, operand)->spelling);
    return copy_operand_text(to, assign_register(writer, operand));
}

char *write_copy(Writer *writer, char *to, Guard guard, Type type, const OperandText *destination,
                 Operand source)
{
    if (operand_is_register(source) &&
        memcmp(register_of(writer, source), destination, sizeof *destination) == 0)
        return to;
    to = write_guard(writer, to, guard);
    const RegisterClass *classes = SPEC_TABLE(writer->spec, RegisterClass, classes);
    to = write_word(writer, WRITE_LITERAL(to, "mov"), classes[class_index(writer, type)].declare);
    to = copy_operand_text(WRITE_LITERAL(to, " "), destination);
    to = write_operand(writer, WRITE_LITERAL(to, ", "), source);
    return WRITE_LITERAL(to, ";\n");
}

char *move_constants(Writer *writer, char *to, const Operand *operands, uint32_t count)
{
    if (!writer->materialized)
        writer->materialized =
            NEW(writer->function->scratch, Materialized, writer->body->constants->values.count);
    EACH(index, count) {
        Operand operand = operands[index];
        if (operand_form(operand) == OPERAND_TUPLE)
            to = move_constants(writer, to, parts_of(writer, operand) + 1,
                                *parts_of(writer, operand));
        if (operand_form(operand) != OPERAND_MOVED)
            continue;
        Materialized *moved = materialized_constant(writer, operand);
        if (moved->block == writer->block + 1)
            continue;
        Type type = type_of(writer->body, operand_value(operand));
        moved->block = writer->block + 1;
        spell_new_register(writer, &moved->spelling, class_index(writer, type));
        to = write_copy(writer, to, UNGUARDED, type, &moved->spelling, operand_value(operand));
    }
    return to;
}
