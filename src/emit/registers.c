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
    Value inlet = writer->selection->inlets[phi];
    if (inlet < writer->body->instructions.count)
        return register_of(writer, inlet ? inlet : phi);
    Spelling *spelling = &writer->spellings[0][inlet];
    if (!spelling->length)
        spell_new_register(writer, spelling, class_index(writer, type_of(writer->body, phi)));
    return spelling;
}

OUT_OF_LINE const Spelling *assign_register(Writer *writer, Value value)
{
    Spelling *spelling = &writer->spellings[0][value];
    Value home = writer->selection->homes[value];
    if (home)
        *spelling = *register_of(writer, home);
    else
        spell_new_register(writer, spelling,
                           class_index(writer, writer->body->instructions.items[value].type));
    return spelling;
}
