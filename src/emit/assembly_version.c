#include "emit/assembly_version.h"

enum { MOST_MODIFIERS = 24, MOST_OPERANDS = 16, PREDICATE_BITS = 1 };

/* An instruction, or a directive, which has no opcode. No pattern looks past these limits. */
typedef struct {
    String opcode;
    String modifiers[MOST_MODIFIERS];
    String operands[MOST_OPERANDS];
    uint32_t modifier_count, operand_count;
} AssemblyStatement;

typedef struct {
    Target *target;
    NameTable *registers;
    Arena *arena;
    const char *at, *end;
} Lexer;

static char peek(const Lexer *lexer, ptrdiff_t ahead)
{
    return lexer->end - lexer->at > ahead ? lexer->at[ahead] : '\0';
}

static bool is_word_character(char character)
{
    return is_digit(character) || (uint8_t)((character | ' ') - 'a') < 26 || character == '_' ||
           character == '$' || character == '%';
}

static bool skip_comment(Lexer *lexer)
{
    if (peek(lexer, 0) != '/' || (peek(lexer, 1) != '/' && peek(lexer, 1) != '*'))
        return false;
    bool is_line = peek(lexer, 1) == '/';
    for (lexer->at += 2; lexer->at < lexer->end; lexer->at++) {
        if (is_line && *lexer->at == '\n')
            break;
        if (!is_line && *lexer->at == '*' && peek(lexer, 1) == '/') {
            lexer->at += 2;
            break;
        }
    }
    return true;
}

static void skip_blanks(Lexer *lexer)
{
    do
        while (lexer->at < lexer->end && (uint8_t)*lexer->at <= ' ')
            lexer->at++;
    while (skip_comment(lexer));
}

/* "::" is part of a word, as in shared::cta. */
static String take_word(Lexer *lexer)
{
    const char *start = lexer->at;
    for (;;) {
        if (is_word_character(peek(lexer, 0)))
            lexer->at++;
        else if (peek(lexer, 0) == ':' && peek(lexer, 1) == ':')
            lexer->at += 2;
        else
            return (String){start, (uint32_t)(lexer->at - start)};
    }
}

/* Passes over braces, labels and guards. Empty at a directive, and at the end. */
static String take_opcode(Lexer *lexer)
{
    for (skip_blanks(lexer); lexer->at < lexer->end && *lexer->at != '.'; skip_blanks(lexer)) {
        if (*lexer->at == '@') {
            do
                lexer->at++;
            while (peek(lexer, 0) == '!' || peek(lexer, 0) == ' ');
            take_word(lexer);
            continue;
        }
        String word = take_word(lexer);
        skip_blanks(lexer);
        if (word.length && peek(lexer, 0) != ':')
            return word;
        lexer->at++;
    }
    return (String){0};
}

/* Takes the text up to a comma that is in no brackets, or to the end of the statement. Some
 * directives have no semicolon, so one also ends with its line, or where a body starts. */
static String take_operand(Lexer *lexer, bool is_directive)
{
    skip_blanks(lexer);
    const char *start = lexer->at, *stop = start;
    for (uint32_t depth = 0; lexer->at < lexer->end;) {
        if (skip_comment(lexer))
            continue;
        char character = *lexer->at;
        if (character == ';' || (character == ',' && depth == 0) ||
            (is_directive && (character == '\n' || character == '{')))
            break;
        depth += character == '{' || character == '[' || character == '(';
        depth -= depth && (character == '}' || character == ']' || character == ')');
        lexer->at++;
        if ((uint8_t)character > ' ')
            stop = lexer->at;
    }
    return (String){start, (uint32_t)(stop - start)};
}

static uint32_t bits_of_type(String name)
{
    if (STRING_IS(name, "pred"))
        return PREDICATE_BITS;
    uint32_t bits = 0;
    for (uint32_t index = 1; index < name.length && is_digit(name.data[index]); index++)
        bits = bits * 10 + (uint32_t)(name.data[index] - '0');
    return bits;
}

/* A numbered run, as in `r<4>`, is kept under its stem. */
static void declare_register(Lexer *lexer, String name, String type)
{
    const char *count = memchr(name.data, '<', name.length);
    if (count)
        name.length = (uint32_t)(count - name.data);
    name = arena_copy_string(lexer->arena, name);
    *name_table_slot(lexer->arena, lexer->registers, name) = bits_of_type(type);
}

/* 0 for what is no register. */
static uint32_t bits_of_register(const Lexer *lexer, String name)
{
    uint32_t bits = name_table_find(lexer->registers, name);
    while (name.length && is_digit(name.data[name.length - 1]))
        name.length--;
    if (!bits)
        bits = name_table_find(lexer->registers, name);
    const Spec *spec = lexer->target->spec;
    const RegisterClass *classes = SPEC_TABLE(spec, RegisterClass, classes);
    for (uint32_t index = 0; !bits && index < spec->classes.count; index++)
        if (string_equal(name, spec_string(spec, classes[index].prefix)))
            bits = type_bits(classes[index].type);
    return bits;
}

static void take_statement(Lexer *lexer, AssemblyStatement *statement)
{
    statement->opcode = take_opcode(lexer);
    statement->modifier_count = statement->operand_count = 0;
    for (; peek(lexer, 0) == '.'; skip_blanks(lexer)) {
        lexer->at++;
        String modifier = take_word(lexer);
        if (statement->modifier_count < MOST_MODIFIERS)
            statement->modifiers[statement->modifier_count++] = modifier;
    }
    bool is_directive = statement->opcode.length == 0;
    bool declares =
        is_directive && statement->modifier_count == 2 && STRING_IS(statement->modifiers[0], "reg");
    for (;; lexer->at++) {
        String operand = take_operand(lexer, is_directive);
        if (operand.length && declares)
            declare_register(lexer, operand, statement->modifiers[1]);
        if (operand.length && statement->operand_count < MOST_OPERANDS)
            statement->operands[statement->operand_count++] = operand;
        if (peek(lexer, 0) != ',')
            return;
    }
}

/* The index of the first modifier from `start` on that fits, or else their count. */
static uint32_t find_modifier(const AssemblyStatement *statement, uint32_t start, String pattern)
{
    bool is_prefix = pattern.data[pattern.length - 1] == '*';
    pattern.length -= is_prefix;
    for (; start < statement->modifier_count; start++) {
        String modifier = statement->modifiers[start];
        if (is_prefix ? string_starts_with(modifier, pattern) : string_equal(modifier, pattern))
            break;
    }
    return start;
}

static bool operand_passes(const Lexer *lexer, String operand, AssemblyTestKind kind, String text)
{
    if (kind == TEST_OPERAND)
        return string_equal(operand, text);
    if (kind == TEST_OPERAND_TYPE)
        return bits_of_register(lexer, operand) == bits_of_type(text);
    return string_contains(operand, text);
}

static bool matches(const Lexer *lexer, const AssemblyStatement *statement,
                    const AssemblyRule *rule)
{
    const Spec *spec = lexer->target->spec;
    if (rule->opcode && !string_equal(statement->opcode, spec_string(spec, rule->opcode)))
        return false;
    uint32_t next_modifier = 0, next_operand = 0;
    EACH(index, rule->test_count) {
        AssemblyTest test =
            SPEC_TABLE(spec, AssemblyTest, assembly_tests)[rule->first_test + index];
        String text = spec_string(spec, test.text);
        if (test.kind == TEST_OPERAND || test.kind == TEST_OPERAND_PART ||
            test.kind == TEST_OPERAND_TYPE) {
            if (next_operand == statement->operand_count ||
                !operand_passes(lexer, statement->operands[next_operand++], test.kind, text))
                return false;
            continue;
        }
        uint32_t found =
            find_modifier(statement, test.kind == TEST_LATER_MODIFIER ? next_modifier : 0, text);
        bool is_there = found < statement->modifier_count;
        if (is_there == (test.kind == TEST_NO_MODIFIER))
            return false;
        next_modifier = is_there ? found + 1 : 0;
    }
    return true;
}

void raise_version_for_assembly(Target *target, String text, NameTable *registers, Arena *arena)
{
    const Spec *spec = target->spec;
    const AssemblyRule *rules = SPEC_TABLE(spec, AssemblyRule, assembly_rules);
    Lexer lexer = {target, registers, arena, text.data, text.data + text.length};
    AssemblyStatement statement;
    while (lexer.at < lexer.end) {
        take_statement(&lexer, &statement);
        if (statement.opcode.length == 0 && statement.modifier_count == 0)
            continue;
        uint64_t words = assembly_word_bits(statement.opcode);
        EACH(index, statement.modifier_count)
            words |= assembly_word_bits(statement.modifiers[index]);
        EACH(index, spec->assembly_rules.count)
            if ((rules[index].words & ~words) == 0 && matches(&lexer, &statement, &rules[index]))
                target_try_raising(target, rules[index].needs);
    }
}
