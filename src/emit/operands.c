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

static void write_number(Text *text, Type type, uint64_t bits)
{
    if (type == TYPE_I1) {
        text_add_unsigned(text, bits);
    } else if (type_is_scalar_integer(type)) {
        text_add_signed(text, sign_extend(bits, type_bits(type)));
    } else {
        text_add(text, type == TYPE_F32   ? STRING("0f")
                       : type == TYPE_F64 ? STRING("0d")
                                          : STRING("0x"));
        text_add_hex(text, bits, min_u32(type_bits(type), 64) / 4);
    }
}

static void write_offset(Text *text, int64_t offset)
{
    if (offset) {
        text_add_char(text, '+');
        text_add_signed(text, offset);
    }
}

static void write_symbol(Writer *writer, SymbolId id)
{
    PUSH(writer->lasting, writer->emitted.symbols, id);
    text_add(&writer->text, module_symbol(writer->function->module, id)->label);
}

static void write_address(Writer *writer, const Instruction *address)
{
    int64_t offset = (int64_t)constant_payload(address);
    write_symbol(writer, module_resolve(writer->function->module, address->c, &offset));
    write_offset(&writer->text, offset);
}

static void write_slot(Writer *writer, const Instruction *slot)
{
    Text *text = &writer->text;
    switch ((SlotKind)slot->detail) {
    case SLOT_FRAME:
        writer->names_frame = true;
        TEXT_ADD(text, FRAME_NAME);
        return;
    case SLOT_RESULT: TEXT_ADD(text, RESULT_NAME); return;
    case SLOT_CALL_RESULT: TEXT_ADD(text, CALL_RESULT_NAME); return;
    case SLOT_PARAMETER: TEXT_ADD(text, PARAMETER_NAME); break;
    case SLOT_CALL_ARGUMENT: TEXT_ADD(text, CALL_ARGUMENT_NAME); break;
    }
    text_add_unsigned(text, slot->c);
}

static void spell_constant(Writer *writer, Value value)
{
    Text *text = &writer->text;
    const Instruction *constant = at(writer->body, value);
    if (constant->opcode == OP_SLOT) {
        write_slot(writer, constant);
    } else if (constant->opcode == OP_ADDRESS) {
        write_address(writer, constant);
    } else if (constant->opcode == OP_ROUTINE) {
        PUSH(writer->lasting, writer->emitted.routines, constant->c);
        write_word(writer, constant->c);
    } else if (constant_is_wide(constant->type)) {
        text_add_char(text, '{');
        write_number(text, TYPE_I64, bits_of(writer->body, value, 0));
        TEXT_ADD(text, ", ");
        write_number(text, TYPE_I64, bits_of(writer->body, value, 64));
        text_add_char(text, '}');
    } else {
        write_number(text, constant->type, bits_of(writer->body, value, 0));
    }
}

/* Keeps the text for the next time, if it fits. */
static void write_new_constant(Writer *writer, Value constant)
{
    Text *text = &writer->text;
    Spelling *spelling = spelling_of(writer, constant);
    uint32_t start = text->bytes.count;
    spell_constant(writer, constant);
    uint32_t length = text->bytes.count - start;
    text_reserve(text, sizeof spelling->text); /* so that a fixed-size copy stays in bounds */
    memcpy(spelling->text, text->bytes.items + start, sizeof spelling->text);
    spelling->length = length <= sizeof spelling->text ? (uint8_t)length : 0;
}

void write_other_operand(Writer *writer, Operand operand)
{
    if (operand_form(operand) == OPERAND_SUM) {
        const Operand *sum = parts_of(writer, operand);
        write_operand(writer, sum[0]);
        write_offset(&writer->text, (int32_t)sum[1]);
    } else if (operand_is_immediate(operand)) {
        write_new_constant(writer, operand);
    } else if (operand_is_register(operand)) {
        write_spelling(writer, assign_register(writer, operand));
    } else if (operand_form(operand) == OPERAND_MOVED) {
        write_spelling(writer, &holder_of(writer, operand)->spelling);
    } else {
        const Operand *tuple = parts_of(writer, operand);
        EACH(index, tuple[0]) {
            if (index)
                TEXT_ADD(&writer->text, ", ");
            write_operand(writer, tuple[1 + index]);
        }
    }
}

void write_copy(Writer *writer, const Spelling *guard, Type type, const Spelling *destination,
                Operand source)
{
    if (operand_is_register(source) &&
        memcmp(register_of(writer, source), destination, sizeof *destination) == 0)
        return;
    Text *text = &writer->text;
    if (guard) {
        TEXT_ADD(text, "\t@");
        write_spelling(writer, guard);
        TEXT_ADD(text, " mov");
    } else {
        TEXT_ADD(text, "\tmov");
    }
    const RegisterClass *classes = SPEC_TABLE(writer->spec, RegisterClass, classes);
    write_word(writer, classes[class_index(writer, type)].declare);
    char *at = text_reserve(text, sizeof " , " + sizeof *destination);
    at = copy_spelling(WRITE_LITERAL(at, " "), destination);
    text_commit(text, WRITE_LITERAL(at, ", "));
    write_operand(writer, source);
    TEXT_ADD(text, ";\n");
}

void move_constants(Writer *writer, const Operand *operands, uint32_t count)
{
    EACH(index, count) {
        Operand operand = operands[index];
        if (operand_form(operand) == OPERAND_TUPLE)
            move_constants(writer, parts_of(writer, operand) + 1, parts_of(writer, operand)[0]);
        if (operand_form(operand) != OPERAND_MOVED)
            continue;
        Holder *holder = holder_of(writer, operand);
        if (holder->block == writer->block + 1)
            continue;
        Type type = type_of(writer->body, operand_value(operand));
        holder->block = writer->block + 1;
        spell_new_register(writer, &holder->spelling, type);
        write_copy(writer, NULL, type, &holder->spelling, operand_value(operand));
    }
}
