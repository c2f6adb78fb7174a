/* Inline assembly. */
#include "emit/writer.h"

typedef struct {
    Writer *writer;
    const Instruction *instruction;
    const Assembly *assembly;
    Operand *operands; /* by constraint */
    String rest;       /* of the text */
} Expansion;

/* Also copies each tied input to its output, which then stands for it. */
static void bind_operands(Expansion *expansion, const Operand *operands)
{
    Writer *writer = expansion->writer;
    const Operand *argument = operands + 1;
    Value result = results_of(writer->body, operands[0]).first;
    EACH(index, expansion->assembly->constraint_count) {
        const Constraint *constraint = &expansion->assembly->constraints[index];
        if (constraint->is_output && !constraint->is_indirect) {
            expansion->operands[index] = result++;
        } else if (constraint->tied_to < 0) {
            expansion->operands[index] = *argument++;
        } else {
            Operand output = expansion->operands[index] = expansion->operands[constraint->tied_to];
            write_copy(writer, NULL, type_of(writer->body, output), register_of(writer, output),
                       *argument++);
        }
    }
}

static bool take(Expansion *expansion, String word)
{
    if (!string_starts_with(expansion->rest, word))
        return false;
    expansion->rest = string_slice(expansion->rest, word.length, expansion->rest.length);
    return true;
}

/* Takes the text up to the character, or all of it. */
static String take_until(Expansion *expansion, char stop)
{
    String rest = expansion->rest;
    const char *found = rest.length ? memchr(rest.data, stop, rest.length) : NULL;
    uint32_t length = found ? (uint32_t)(found - rest.data) : rest.length;
    expansion->rest = string_slice(rest, length, rest.length);
    return string_slice(rest, 0, length);
}

static _Noreturn void fail_escape(const Expansion *expansion)
{
    function_fail(expansion->writer->function, expansion->instruction->location,
                  "this inline assembly has a '$' that names no operand");
}

static uint32_t take_operand_number(Expansion *expansion)
{
    String *rest = &expansion->rest;
    uint32_t count = expansion->assembly->constraint_count, number = 0, digits = 0;
    for (; digits < rest->length && is_digit(rest->data[digits]); digits++)
        number = min_u32(number * 10 + (uint32_t)(rest->data[digits] - '0'), count);
    if (digits == 0 || number == count)
        fail_escape(expansion);
    *rest = string_slice(*rest, digits, rest->length);
    return number;
}

static void write_negated(Expansion *expansion, Operand operand)
{
    Writer *writer = expansion->writer;
    uint64_t bits;
    if (!operand_is_immediate(operand) || !constant_read(writer->body, operand, &bits))
        function_fail(writer->function, expansion->instruction->location,
                      "the inline assembly modifier 'n' needs an immediate operand");
    text_add_signed(&writer->text,
                    sign_extend(0 - bits, type_bits(type_of(writer->body, operand))));
}

static void write_numbered(Expansion *expansion, uint32_t number, String modifier)
{
    Writer *writer = expansion->writer;
    Operand operand = expansion->operands[number];
    bool is_memory = expansion->assembly->constraints[number].letter == 'm';
    if (string_equal(modifier, STRING("n"))) {
        write_negated(expansion, operand);
        return;
    }
    if (modifier.length > 1 || (modifier.length && !memchr("rca", modifier.data[0], 3)))
        function_fail(writer->function, expansion->instruction->location,
                      "inline assembly has no operand modifier '%.*s'", SHOW(modifier));
    if (is_memory)
        text_add_char(&writer->text, '[');
    write_operand(writer, operand);
    if (is_memory)
        text_add_char(&writer->text, ']');
}

/* What follows a '$'. */
static void write_escape(Expansion *expansion)
{
    Text *text = &expansion->writer->text;
    if (expansion->rest.length && is_digit(expansion->rest.data[0])) {
        write_numbered(expansion, take_operand_number(expansion), STRING(""));
    } else if (take(expansion, STRING("$"))) {
        text_add_char(text, '$');
    } else if (take(expansion, STRING("{:uid}"))) {
        text_add_unsigned(text, expansion->writer->assembly_count);
    } else if (take(expansion, STRING("{:comment}"))) {
        TEXT_ADD(text, "//");
    } else if (take(expansion, STRING("{:private}"))) {
        TEXT_ADD(text, LABEL_PREFIX "asm_");
    } else if (take(expansion, STRING("("))) {
        /* Of the dialects in $( a $| b $), the first counts. */
    } else if (take(expansion, STRING("|"))) {
        while (expansion->rest.length && !take(expansion, STRING("$)")))
            expansion->rest = string_slice(expansion->rest, 1, expansion->rest.length);
    } else if (take(expansion, STRING("{"))) {
        uint32_t number = take_operand_number(expansion);
        take(expansion, STRING(":"));
        write_numbered(expansion, number, take_until(expansion, '}'));
        take(expansion, STRING("}"));
    } else if (!take(expansion, STRING(")"))) {
        fail_escape(expansion);
    }
}

void write_assembly(Writer *writer, const Operand *operands)
{
    const Instruction *instruction = at(writer->body, operands[0]);
    const Assembly *assembly = &writer->function->assemblies.items[instruction->c];
    Expansion expansion = {
        .writer = writer,
        .instruction = instruction,
        .assembly = assembly,
        .operands = NEW_UNSET(writer->function->scratch, Operand, assembly->constraint_count),
        .rest = assembly->text,
    };
    bind_operands(&expansion, operands);
    if (!assembly->text.length)
        return;
    text_add_char(&writer->text, '\t');
    for (;;) {
        text_add(&writer->text, take_until(&expansion, '$'));
        if (!take(&expansion, STRING("$")))
            break;
        write_escape(&expansion);
    }
    text_add_char(&writer->text, '\n');
    writer->assembly_count++;
}
