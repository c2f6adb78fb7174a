/* Inline assembly. */
#include "emit/assembly_version.h"
#include "emit/writer.h"

typedef struct {
    Writer *writer;
    const Instruction *instruction;
    const Assembly *assembly;
    Operand *operands; /* by constraint */
    String rest;       /* of the text */
} Expansion;

/* Also copies each tied input to its output, which then stands for it. */
static char *bind_operands(Expansion *expansion, char *to, const Operand *operands)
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
            to = write_copy(writer, to, UNGUARDED, type_of(writer->body, output),
                            register_of(writer, output), *argument++);
        }
    }
    return to;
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

static inline uint32_t take_operand_number(Expansion *expansion)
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

static char *write_negated(Expansion *expansion, char *to, Operand operand)
{
    Writer *writer = expansion->writer;
    uint64_t bits;
    if (!operand_is_immediate(operand) || !constant_read(writer->body, operand, &bits))
        function_fail(writer->function, expansion->instruction->location,
                      "the inline assembly modifier 'n' needs an immediate operand");
    return write_signed(to, sign_extend(0 - bits, type_bits(type_of(writer->body, operand))));
}

static inline char *write_numbered(Expansion *expansion, char *to, uint32_t number)
{
    bool is_memory = expansion->assembly->constraints[number].letter == 'm';
    if (is_memory)
        *to++ = '[';
    to = write_operand(expansion->writer, to, expansion->operands[number]);
    if (is_memory)
        *to++ = ']';
    return to;
}

static char *write_modified(Expansion *expansion, char *to, uint32_t number, String modifier)
{
    if (STRING_IS(modifier, "n"))
        return write_negated(expansion, to, expansion->operands[number]);
    if (modifier.length > 1 || (modifier.length && !memchr("rca", modifier.data[0], 3)))
        function_fail(expansion->writer->function, expansion->instruction->location,
                      "inline assembly has no operand modifier '%.*s'", SHOW(modifier));
    return write_numbered(expansion, to, number);
}

/* What follows a '$', if that is no digit. */
OUT_OF_LINE static char *write_escape(Expansion *expansion, char *to)
{
    if (take(expansion, STRING("$"))) {
        *to++ = '$';
    } else if (take(expansion, STRING("{:uid}"))) {
        to = write_decimal(to, expansion->writer->assembly_count);
    } else if (take(expansion, STRING("{:comment}"))) {
        to = WRITE_LITERAL(to, "//");
    } else if (take(expansion, STRING("{:private}"))) {
        to = WRITE_LITERAL(to, LABEL_PREFIX "asm_");
    } else if (take(expansion, STRING("("))) {
        /* Of the dialects in $( a $| b $), the first counts. */
    } else if (take(expansion, STRING("|"))) {
        while (expansion->rest.length && !take(expansion, STRING("$)")))
            expansion->rest = string_slice(expansion->rest, 1, expansion->rest.length);
    } else if (take(expansion, STRING("{"))) {
        uint32_t number = take_operand_number(expansion);
        take(expansion, STRING(":"));
        to = write_modified(expansion, to, number, take_until(expansion, '}'));
        take(expansion, STRING("}"));
    } else if (!take(expansion, STRING(")"))) {
        fail_escape(expansion);
    }
    return to;
}

enum { WORD = sizeof(uint64_t) };

/* The bytes of the word before the first that equals the character; all of them if none does. */
static inline uint32_t bytes_before(uint64_t word, uint8_t character)
{
    const uint64_t ONES = UINT64_MAX / UINT8_MAX;
    word ^= ONES * character;
    return trailing_zeros((word - ONES) & ~word & ONES << 7) / 8;
}

/* Takes the text up to the next '$', and leaves room after it. Most such runs are a few bytes. */
static inline char *write_plain_text(Expansion *expansion, char *to)
{
    String rest = expansion->rest;
    if (expansion->writer->limit - to < (ptrdiff_t)rest.length)
        to = grow_text(expansion->writer, to, rest.length);
    uint32_t length = 0, run = WORD;
    for (; run == WORD && length + WORD <= rest.length; length += run) {
        memcpy(to + length, rest.data + length, WORD);
        run = bytes_before(little_endian_64(rest.data + length), '$');
    }
    for (; run == WORD && length < rest.length && rest.data[length] != '$'; length++)
        to[length] = rest.data[length];
    expansion->rest = string_slice(rest, length, rest.length);
    return to + length;
}

OUT_OF_LINE char *write_assembly(Writer *writer, char *to, const Operand *operands)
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
    to = bind_operands(&expansion, to, operands);
    if (!assembly->text.length)
        return to;
    size_t start = (size_t)(to - writer->text.bytes.items);
    to = write_plain_text(&expansion, WRITE_LITERAL(make_room(writer, to), "\t"));
    while (expansion.rest.length) {
        expansion.rest = string_slice(expansion.rest, 1, expansion.rest.length);
        if (expansion.rest.length && is_digit(expansion.rest.data[0]))
            to = write_numbered(&expansion, to, take_operand_number(&expansion));
        else
            to = write_escape(&expansion, to);
        to = write_plain_text(&expansion, to);
    }
    if (!writer->target->is_version_pinned) {
        const char *text = writer->text.bytes.items + start;
        raise_version_for_assembly(writer->target, (String){text, (uint32_t)(to - text)},
                                   &writer->assembly_registers, writer->function->scratch);
    }
    writer->assembly_count++;
    return WRITE_LITERAL(to, "\n");
}
