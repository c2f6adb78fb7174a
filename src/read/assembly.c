/* Inline assembly: its constraints, and the operands that its text names. */
#include "read/call.h"

typedef struct Constraints {
    Reader *reader;
    Constraint *constraints;
    uint32_t count, output_count, result_count, operand_count;
    bool clobbers_memory;
    bool has_free; /* one of them is X */
} Constraints;

/* Saturates far above any number of operands. */
static uint32_t read_number(String text, uint32_t *index)
{
    uint32_t number = 0;
    for (; *index < text.length && is_digit(text.data[*index]); ++*index)
        number = min_u32(number * 10 + (uint32_t)(text.data[*index] - '0'), 1 << 24);
    return number;
}

/* An indirect operand is an address, and only it can be memory. For any other, the first letter
 * that names a register class is taken. */
static char choose_letter(const Spec *spec, String letters, bool is_indirect)
{
    char chosen = 0;
    EACH(index, letters.length) {
        char letter = letters.data[index];
        if (letter == '{' || letter == '\0')
            return 0;
        if (is_indirect ? letter == 'm' : spec_constraint_class(spec, letter) != NULL)
            return letter;
        if (!chosen && !is_indirect && (letter == 'i' || letter == 'n'))
            chosen = 'i';
        if (letter == 'X')
            chosen = letter;
    }
    return chosen;
}

static bool is_modifier(char character)
{
    return character == '=' || character == '&' || character == '*' || character == '%';
}

static Constraint parse_constraint(const Constraints *list, String text)
{
    Constraint constraint = {.tied_to = -1};
    uint32_t index = 0;
    for (; index < text.length && is_modifier(text.data[index]); index++) {
        constraint.is_output |= text.data[index] == '=';
        constraint.is_indirect |= text.data[index] == '*';
    }
    if (index < text.length && is_digit(text.data[index])) {
        uint32_t output = read_number(text, &index);
        if (constraint.is_output || output >= list->output_count || output > INT16_MAX ||
            list->constraints[output].is_indirect)
            READER_FAIL(list->reader, "the constraint '%.*s' is tied to no output", SHOW(text));
        constraint.tied_to = (int16_t)output;
        constraint.letter = list->constraints[output].letter;
        return constraint;
    }
    constraint.letter =
        choose_letter(list->reader->unit->options->spec, string_slice(text, index, text.length),
                      constraint.is_indirect);
    if (!constraint.letter || (constraint.is_output && constraint.letter == 'i'))
        READER_FAIL(list->reader, "the target has no inline-assembly constraint '%.*s'",
                    SHOW(text));
    return constraint;
}

static void add_constraint(Constraints *list, String text)
{
    if (string_starts_with(text, STRING("~"))) {
        list->clobbers_memory |= STRING_IS(text, "~{memory}");
        return;
    }
    if (string_starts_with(text, STRING("!")))
        READER_FAIL(list->reader, INDIRECT_TARGETS_MESSAGE);
    Constraint constraint = parse_constraint(list, text);
    if (constraint.is_output && list->output_count++ != list->count)
        READER_FAIL(list->reader, "the output constraint '%.*s' follows an input", SHOW(text));
    if (constraint.is_output && !constraint.is_indirect)
        list->result_count++;
    else
        list->operand_count++;
    list->clobbers_memory |= constraint.is_indirect;
    list->has_free |= constraint.letter == 'X';
    list->constraints[list->count++] = constraint;
}

static Constraints parse_constraints(Reader *reader, String text)
{
    Constraints list = {.reader = reader};
    list.constraints = NEW_UNSET(reader->function->arena, Constraint, text.length / 2 + 1);
    for (uint32_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != ',')
            end++;
        add_constraint(&list, string_slice(text, start, end));
    }
    return list;
}

/* A body repeats a few pieces of assembly many times. */
static Constraints *recall_constraints(Reader *reader, String text)
{
    uint32_t *number = name_table_slot(reader->scratch, &reader->constraint_numbers, text);
    if (*number == 0) {
        PUSH(reader->scratch, reader->constraint_lists, parse_constraints(reader, text));
        *number = reader->constraint_lists.count;
    }
    return &reader->constraint_lists.items[*number - 1];
}

/* A label is a name and one colon. Braces give it a scope of its own, and the colon in a label that
 * ends in ${:uid} follows a brace. */
static bool defines_label(String text)
{
    const char *end = text.data + text.length, *counted = text.data;
    uint32_t depth = 0;
    for (const char *colon = text.data; (colon = memchr(colon, ':', (size_t)(end - colon)));
         colon++) {
        if (colon == text.data || colon[-1] == ':' || colon[-1] == '}' ||
            (colon + 1 < end && colon[1] == ':'))
            continue;
        for (; counted < colon; counted++)
            depth += (uint32_t)(*counted == '{') - (*counted == '}' && depth > 0);
        if (depth == 0)
            return true;
    }
    return false;
}

static void survey_scopes(Assembly *assembly)
{
    String text = assembly->text;
    static const char UNIQUE[] = "${:uid}";
    uint32_t depth = 0;
    bool starts_statement = true, is_declaration = false, declares_name = false, closes = false;
    EACH(index, text.length) {
        char letter = text.data[index];
        if (letter >= 'A' && letter <= 'z') {
            starts_statement = false;
            continue;
        }
        declares_name |= letter == ';' && is_declaration;
        if (letter == '$' && text.length - index >= sizeof UNIQUE - 1 &&
            memcmp(text.data + index, UNIQUE, sizeof UNIQUE - 1) == 0)
            is_declaration = false;
        is_declaration |= letter == '.' && starts_statement && depth == 0;
        closes |= letter == '}' && depth == 0;
        depth += (uint32_t)(letter == '{') - (letter == '}' && depth > 0);
        if (letter != ' ' && letter != '\t')
            starts_statement = letter == ';' || letter == '\n';
    }
    assembly->declares_name = declares_name;
    assembly->has_unpaired_brace = closes || depth > 0;
}

/* `$$`, `$(`, `$|` and `$)` are escapes; `$N`, `${N}` and `${N:modifier}` are operands; and
 * `${:name}` is a special string. */
static void check_text(const Reader *reader, String text, uint32_t operand_count)
{
    for (const char *dollar; (dollar = memchr(text.data, '$', text.length));) {
        uint32_t index = (uint32_t)(dollar - text.data) + 1;
        char next = index < text.length ? text.data[index] : '\0';
        if (next == '$' || next == '(' || next == '|' || next == ')') {
            text = string_slice(text, index + 1, text.length);
            continue;
        }
        index += next == '{';
        uint32_t start = index, operand = read_number(text, &index);
        bool is_special = next == '{' && start < text.length && text.data[start] == ':';
        const char *end = next == '{' ? memchr(text.data + index, '}', text.length - index) : NULL;
        if ((index == start && !is_special) || (next == '{' && !end))
            READER_FAIL(reader,
                        "a '$' in inline assembly names no operand; write '$$' for a dollar");
        if (!is_special && operand >= operand_count)
            READER_FAIL(reader, "the inline assembly uses $%u but has %u constraints", operand,
                        operand_count);
        text = string_slice(text, end ? (uint32_t)(end - text.data) : index, text.length);
    }
}

/* Checks a text, and finds what it does, unless an earlier call has had it and no more operands. */
static Assembly survey_text(Reader *reader, String text, uint32_t operand_count)
{
    uint32_t *number = name_table_slot(reader->scratch, &reader->assembly_numbers, text);
    const Function *function = reader->function;
    if (*number && function->assemblies.items[*number - 1].constraint_count <= operand_count)
        return function->assemblies.items[*number - 1];
    *number = function->assemblies.count + 1;
    check_text(reader, text, operand_count);
    Assembly assembly = {.text = text, .defines_label = text.length && defines_label(text)};
    survey_scopes(&assembly);
    note_grid_wait(reader, text);
    return assembly;
}

static void check_operand_type(const Reader *reader, Type type)
{
    if (type_is_aggregate(type) || !type_is_sized(type))
        READER_FAIL(reader, "no constraint takes an operand of type %s",
                    reader_type_name(reader, type));
}

static void check_signature(const Constraints *list, const Signature *signature)
{
    const Reader *reader = list->reader;
    Type result = signature->result.type;
    bool is_struct = type_kind(result) == KIND_STRUCT;
    uint64_t results = is_struct ? type_member_count(reader->types, result) : result != TYPE_VOID;
    if (results != list->result_count || signature->count != list->operand_count)
        READER_FAIL(
            reader,
            "the constraints are for %u results and %u arguments, but the call has %u and %u",
            list->result_count, list->operand_count, (uint32_t)results, signature->count);
    EACH(index, results)
        check_operand_type(reader, is_struct ? type_member(reader->types, result, index) : result);
    EACH(index, signature->count)
        check_operand_type(reader, signature->parameters[index].type);
}

/* The class that holds just this type, or else the narrowest with room for its bits. */
static char letter_for_type(const Reader *reader, Type type)
{
    const Spec *spec = reader->unit->options->spec;
    const RegisterClass *classes = SPEC_TABLE(spec, RegisterClass, classes), *best = NULL;
    Type plain = type_without_pointers(reader->types, type);
    EACH(index, spec->classes.count) {
        const RegisterClass *class = &classes[index];
        if (!*spec_text(spec, class->constraints) || type_bits(class->type) < type_bits(plain))
            continue;
        if (!best || class->type == plain || type_bits(class->type) < type_bits(best->type))
            best = class;
    }
    if (!best)
        READER_FAIL(reader, "no constraint takes an operand of type %s",
                    reader_type_name(reader, type));
    return *spec_text(spec, best->constraints);
}

static bool is_immediate(const Reader *reader, Value value)
{
    uint64_t bits;
    if (constant_read(reader->body, value, &bits))
        return type_is_integer(reader_type(reader, value));
    return value_is_constant(value) && opcode_of(reader->body, value) == OP_ADDRESS &&
           module_symbol(reader->function->module, at(reader->body, value)->c)->kind ==
               SYMBOL_FUNCTION;
}

/* The constraint X takes an operand in whatever form suits it. */
COLD static const Constraint *resolve_free_constraints(const Constraints *list, const Call *call)
{
    const Reader *reader = list->reader;
    Type result = call->signature.result.type;
    uint32_t results = 0, arguments = 0;
    Constraint *settled =
        arena_copy(reader->function->arena, list->constraints, list->count * sizeof(Constraint));
    EACH(index, list->count) {
        Constraint *constraint = &settled[index];
        bool is_result = constraint->is_output && !constraint->is_indirect;
        uint32_t place = is_result ? results++ : arguments++;
        if (constraint->letter != 'X')
            continue;
        if (is_result)
            constraint->letter = letter_for_type(
                reader,
                type_is_aggregate(result) ? type_member(reader->types, result, place) : result);
        else if (constraint->tied_to >= 0)
            constraint->letter = settled[constraint->tied_to].letter;
        else if (constraint->is_indirect)
            constraint->letter = 'm';
        else if (is_immediate(reader, call->arguments[place]))
            constraint->letter = 'i';
        else
            constraint->letter = letter_for_type(reader, call_argument_type(call, place));
    }
    return settled;
}

Value make_assembly_call(Reader *reader, const Call *call, String text, String constraints,
                         bool has_side_effects)
{
    Function *function = reader->function;
    Constraints *list = recall_constraints(reader, constraints);
    check_signature(list, &call->signature);
    Assembly assembly = survey_text(reader, text, list->count);
    assembly.constraints =
        list->has_free ? resolve_free_constraints(list, call) : list->constraints;
    assembly.constraint_count = list->count;

    Instruction instruction = {
        .opcode = OP_ASM, .type = call->signature.result.type, .c = function->assemblies.count};
    /* Like any call, it may touch memory unless its attributes say that it does not. */
    instruction.flags = MAY_READ | MAY_WRITE;
    if (!has_side_effects && !list->clobbers_memory && list->result_count != 0)
        instruction.flags &= (uint16_t)~call->attributes.excluded_effects;
    instruction.detail = call_detail(call, NULL);
    /* Not every front end marks a barrier or a shuffle that is written as assembly. */
    if (has_side_effects || (call->attributes.bits & FUNCTION_CONVERGENT))
        instruction.flags |= CONVERGENT;
    PUSH(function->arena, function->assemblies, assembly);
    return reader_make_list(reader, instruction, call->arguments, call->signature.count);
}
