/* The names of registers. */
#include "emit/writer.h"

void fail_without_class(const Writer *writer, Type type)
{
    fail(writer->function->failure, writer->function->symbol->position,
         "this function needs a register for %s, and the target has none",
         type_name(writer->function->scratch, writer->function->types, type));
}

OUT_OF_LINE void spell_after_carry(Writer *writer, RegisterNamer *namer)
{
    static_assert(LONGEST_PREFIX + 10 <= sizeof namer->next.text,
                  "a register number has 10 digits");
    const RegisterClass *classes = SPEC_TABLE(writer->spec, RegisterClass, classes);
    String prefix = spec_string(writer->spec, classes[namer - writer->namers].prefix);
    char *text = memcpy(namer->next.text, prefix.data, LONGEST_PREFIX);
    namer->next.length = (uint8_t)(write_decimal(text + prefix.length, namer->count) - text);
    namer->step = (OperandText){0};
    namer->step.text[namer->next.length - 1] = 1;
    namer->last_before_carry = namer->count / 10 * 10 + 9;
}

const OperandText *inlet_of(Writer *writer, Value phi)
{
    Value inlet = writer->selection->inlets[phi];
    if (inlet < writer->body->instructions.count)
        return register_of(writer, inlet ? inlet : phi);
    OperandText *spelling = &writer->operand_texts[0][inlet];
    if (!spelling->length)
        spell_new_register(writer, spelling, class_index(writer, type_of(writer->body, phi)));
    return spelling;
}

OUT_OF_LINE const OperandText *assign_register(Writer *writer, Value value)
{
    OperandText *spelling = &writer->operand_texts[0][value];
    Value home = writer->selection->homes[value];
    if (home)
        *spelling = *register_of(writer, home);
    else
        spell_new_register(writer, spelling,
                           class_index(writer, writer->body->instructions.items[value].type));
    return spelling;
}
