/* The names of registers. */
#include "emit/writer.h"

void fail_without_class(const Writer *writer, Type type)
{
    fail(writer->function->failure, writer->function->symbol->position,
         "this function needs a register for %s, and the target has none",
         type_name(writer->function->scratch, writer->function->types, type));
}

OUT_OF_LINE void spell_after_carry(Writer *writer, Bank *bank)
{
    static_assert(LONGEST_PREFIX + 10 <= sizeof bank->next.text, "a register number has 10 digits");
    const RegisterClass *classes = SPEC_TABLE(writer->spec, RegisterClass, classes);
    String prefix = spec_string(writer->spec, classes[bank - writer->banks].prefix);
    char *text = memcpy(bank->next.text, prefix.data, LONGEST_PREFIX);
    bank->next.length = (uint8_t)(write_decimal(text + prefix.length, bank->count) - text);
    bank->step = (Spelling){0};
    bank->step.text[bank->next.length - 1] = 1;
    bank->last_before_carry = bank->count / 10 * 10 + 9;
}

const Spelling *inlet_of(Writer *writer, Value phi)
{
    Value shadow = writer->selection->homes[phi];
    Spelling *spelling = &writer->spellings[0][shadow ? shadow : phi];
    if (!spelling->length)
        spell_new_register(writer, spelling,
                           class_index(writer, writer->body->instructions.items[phi].type));
    return spelling;
}

OUT_OF_LINE static const Spelling *share_register(Writer *writer, Spelling *spelling, Value home)
{
    bool is_phi = writer->body->instructions.items[home].opcode == OP_PHI;
    *spelling = *(is_phi ? inlet_of(writer, home) : register_of(writer, home));
    return spelling;
}

OUT_OF_LINE const Spelling *assign_register(Writer *writer, Value value)
{
    const Instruction *instruction = &writer->body->instructions.items[value];
    Spelling *spelling = &writer->spellings[0][value];
    Value home = writer->selection->homes[value];
    if (home && instruction->opcode != OP_PHI)
        return share_register(writer, spelling, home);
    spell_new_register(writer, spelling, class_index(writer, instruction->type));
    return spelling;
}
