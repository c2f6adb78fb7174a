/* Registers, constants and the moves between them. */
#include "emit/writer.h"

static inline uint32_t class_index(const Writer *writer, Type type)
{
    uint32_t index = writer->target->classes[spec_type_index(writer->spec, type)];
    if (index == NO_CLASS)
        fail(writer->function->failure, writer->function->symbol->position,
             "this function needs a register for %s, and the target has none",
             type_name(writer->function->scratch, writer->function->types, type));
    return index;
}

static inline void spell_new_register(Writer *writer, Spelling *spelling, Type type)
{
    static_assert(LONGEST_PREFIX + 10 <= sizeof spelling->text, "a register number has 10 digits");
    uint32_t index = class_index(writer, type);
    const RegisterClass *class = &SPEC_TABLE(writer->spec, RegisterClass, classes)[index];
    memcpy(spelling->text, spec_text(writer->spec, class->prefix), LONGEST_PREFIX);
    char *at =
        write_decimal(spelling->text + class->prefix_length, ++writer->register_counts[index]);
    spelling->length = (uint8_t)(at - spelling->text);
}

const Spelling *inlet_of(Writer *writer, Value phi)
{
    uint32_t shadow = writer->selection->choices[phi].shadow;
    if (!shadow)
        return register_of(writer, phi);
    Spelling *spelling = &writer->shadows[shadow - 1];
    if (!spelling->length)
        spell_new_register(writer, spelling, type_of(writer->body, phi));
    return spelling;
}

const Spelling *assign_register(Writer *writer, Value value)
{
    Spelling *spelling = &writer->registers[value];
    Value home = writer->selection->choices[value].home;
    if (!home)
        spell_new_register(writer, spelling, type_of(writer->body, value));
    else if (opcode_of(writer->body, home) == OP_PHI)
        *spelling = *inlet_of(writer, home);
    else
        *spelling = *register_of(writer, home);
    return spelling;
}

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

static void write_first_number(Writer *writer, Value constant, Spelling *spelling)
{
    Text *text = &writer->text;
    uint32_t start = text->bytes.count;
    write_number(text, type_of(writer->body, constant), bits_of(writer->body, constant, 0));
    uint32_t length = text->bytes.count - start;
    text_reserve(text, sizeof spelling->text); /* so that a fixed-size copy stays in bounds */
    memcpy(spelling->text, text->bytes.items + start, sizeof spelling->text);
    spelling->length = length <= sizeof spelling->text ? (uint8_t)length : 0;
}

static void write_constant(Writer *writer, Value value)
{
    Text *text = &writer->text;
    Spelling *known = &writer->immediates[value & ~CONSTANT_BIT];
    const Instruction *constant = at(writer->body, value);
    if (known->length) {
        write_spelling(writer, known);
    } else if (constant->opcode == OP_SLOT) {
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
        write_first_number(writer, value, known);
    }
}

void write_other_operand(Writer *writer, const Operand *operand)
{
    switch (operand->form) {
    case OPERAND_NONE: return;
    case OPERAND_REGISTER: write_spelling(writer, register_of(writer, operand->value)); break;
    case OPERAND_IMMEDIATE: write_constant(writer, operand->value); break;
    case OPERAND_MOVED: write_spelling(writer, &holder_of(writer, operand->value)->spelling); break;
    case OPERAND_TUPLE:
        EACH(index, operand->count) {
            if (index)
                TEXT_ADD(&writer->text, ", ");
            write_operand(writer, &writer->selection->operands.items[operand->first + index]);
        }
        return;
    }
    write_offset(&writer->text, operand->offset);
}

static void start_copy(Writer *writer, const Spelling *guard, Type type,
                       const Spelling *destination)
{
    Text *text = &writer->text;
    const RegisterClass *classes = SPEC_TABLE(writer->spec, RegisterClass, classes);
    text_add_char(text, '\t');
    if (guard) {
        text_add_char(text, '@');
        write_spelling(writer, guard);
        text_add_char(text, ' ');
    }
    TEXT_ADD(text, "mov");
    write_word(writer, classes[class_index(writer, type)].declare);
    text_add_char(text, ' ');
    write_spelling(writer, destination);
    TEXT_ADD(text, ", ");
}

void write_copy(Writer *writer, const Spelling *guard, Type type, const Spelling *destination,
                const Operand *source)
{
    if (source->form == OPERAND_REGISTER &&
        memcmp(register_of(writer, source->value), destination, sizeof *destination) == 0)
        return;
    start_copy(writer, guard, type, destination);
    write_operand(writer, source);
    TEXT_ADD(&writer->text, ";\n");
}

void write_shadow_copy(Writer *writer, Value phi)
{
    start_copy(writer, NULL, type_of(writer->body, phi), register_of(writer, phi));
    write_spelling(writer, inlet_of(writer, phi));
    TEXT_ADD(&writer->text, ";\n");
}

void move_constants(Writer *writer, const Operand *operands, uint32_t count)
{
    EACH(index, count) {
        const Operand *operand = &operands[index];
        if (operand->form == OPERAND_TUPLE)
            move_constants(writer, &writer->selection->operands.items[operand->first],
                           operand->count);
        if (operand->form != OPERAND_MOVED)
            continue;
        Holder *holder = holder_of(writer, operand->value);
        if (holder->block == writer->block + 1)
            continue;
        Type type = type_of(writer->body, operand->value);
        holder->block = writer->block + 1;
        spell_new_register(writer, &holder->spelling, type);
        write_copy(writer, NULL, type, &holder->spelling,
                   &(Operand){OPERAND_IMMEDIATE, .value = operand->value});
    }
}
