/* The tokens of PTX. */
#include "lexer.h"

#include <ctype.h>
#include <string.h>

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

static const char *skip_blanks(const char *next, uint32_t *line)
{
    for (;;) {
        if (isspace((unsigned char)*next)) {
            *line += *next++ == '\n';
        } else if (next[0] == '/' && next[1] == '/') {
            next += strcspn(next, "\n");
        } else if (next[0] == '/' && next[1] == '*') {
            for (next += 2; *next && !(next[0] == '*' && next[1] == '/'); next++)
                *line += *next == '\n';
            next += *next ? 2 : 0;
        } else {
            return next;
        }
    }
}

static const char *end_of_name(const char *next)
{
    while (is_name_character(*next))
        next++;
    return next;
}

static const char *end_of_number(const char *start)
{
    const char *next = end_of_name(start);
    if (*next == '.')
        next = end_of_name(next + 1);
    bool is_decimal = strspn(start, "0123456789.") + 1 == (size_t)(next - start);
    if (is_decimal && (next[-1] == 'e' || next[-1] == 'E') && (*next == '+' || *next == '-'))
        next = end_of_name(next + 1);
    return next;
}

static const char *end_of_string(const char *next)
{
    for (next++; *next && *next != '"' && *next != '\n'; next++)
        next += next[0] == '\\' && next[1];
    return next + (*next == '"');
}

Text advance(Lexer *lexer)
{
    Text left = lexer->token;
    const char *start = skip_blanks(left.start + left.length, &lexer->line), *end = start;
    if (!*start) {
        lexer->kind = END;
    } else if (isdigit((unsigned char)*start)) {
        lexer->kind = NUMBER;
        end = end_of_number(start);
    } else if (is_name_character(*start) || (*start == '%' && is_name_character(start[1]))) {
        lexer->kind = NAME;
        end = end_of_name(start + 1);
    } else if (*start == '.') {
        lexer->kind = DOTTED;
        end = end_of_name(start + 1);
        while (end[0] == ':' && end[1] == ':')
            end = end_of_name(end + 2);
    } else if (*start == '"') {
        lexer->kind = STRING;
        end = end_of_string(start);
    } else {
        lexer->kind = PUNCTUATION;
        end = start + 1 + ((*start == '<' || *start == '>') && start[1] == *start);
    }
    lexer->token = (Text){start, (size_t)(end - start)};
    return left;
}

Lexer lexer_start(const char *source)
{
    Lexer lexer = {.token = {source, 0}, .line = 1};
    advance(&lexer);
    return lexer;
}

_Noreturn void fail_unexpected(const Lexer *lexer, const char *wanted)
{
    fail(FAULT, lexer->line, "expected %s, not '%.*s'", wanted, SPELL(lexer->token));
}

bool accept(Lexer *lexer, const char *token)
{
    if (!looking_at(lexer, token))
        return false;
    advance(lexer);
    return true;
}

void expect(Lexer *lexer, const char *token)
{
    if (!accept(lexer, token))
        fail_unexpected(lexer, token);
}

Text expect_name(Lexer *lexer)
{
    if (lexer->kind != NAME)
        fail_unexpected(lexer, "a name");
    return advance(lexer);
}

void skip_line(Lexer *lexer)
{
    for (uint32_t line = lexer->line; lexer->kind != END && lexer->line == line;)
        advance(lexer);
}

void skip_statement(Lexer *lexer)
{
    while (lexer->kind != END && !looking_at(lexer, ";"))
        advance(lexer);
    expect(lexer, ";");
}

void skip_braces(Lexer *lexer)
{
    expect(lexer, "{");
    for (unsigned depth = 1; depth; advance(lexer)) {
        if (lexer->kind == END)
            fail_unexpected(lexer, "}");
        depth += looking_at(lexer, "{");
        depth -= looking_at(lexer, "}");
    }
}
