#include "spec/scanner.h"

bool is_name_character(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

String take_until(String *rest, char separator)
{
    uint32_t length = 0;
    while (length < rest->length && rest->data[length] != separator)
        length++;
    String taken = {rest->data, length};
    *rest = string_slice(*rest, length + (length < rest->length), rest->length);
    return taken;
}

char scanner_peek(const Scanner *scanner)
{
    return scanner->rest.length ? scanner->rest.data[0] : '\0';
}

String scanner_take(Scanner *scanner, uint32_t length)
{
    String taken = {scanner->rest.data, length};
    scanner->rest = string_slice(scanner->rest, length, scanner->rest.length);
    return taken;
}

String scanner_take_name(Scanner *scanner, const char *others)
{
    String rest = scanner->rest;
    uint32_t length = 0;
    while (length < rest.length &&
           (is_name_character(rest.data[length]) || strchr(others, rest.data[length])))
        length++;
    return scanner_take(scanner, length);
}

void scanner_skip_spaces(Scanner *scanner)
{
    while (is_space(scanner_peek(scanner)))
        scanner_take(scanner, 1);
}

bool scanner_accept(Scanner *scanner, char character)
{
    scanner_skip_spaces(scanner);
    if (scanner_peek(scanner) != character)
        return false;
    scanner_take(scanner, 1);
    return true;
}

void scanner_expect(Scanner *scanner, char character)
{
    if (!scanner_accept(scanner, character))
        scanner_fail(scanner, (char[]){'\'', character, '\'', '\0'});
}

void scanner_expect_end(Scanner *scanner)
{
    scanner_skip_spaces(scanner);
    if (scanner->rest.length)
        scanner_fail(scanner, "nothing more");
}

String scanner_word(Scanner *scanner, const char *others, const char *what)
{
    scanner_skip_spaces(scanner);
    String word = scanner_take_name(scanner, others);
    if (word.length == 0)
        scanner_fail(scanner, what);
    return word;
}

void scanner_fail(const Scanner *scanner, const char *what)
{
    String rest = scanner->rest;
    if (string_starts_with(rest, STRING("${"))) {
        String placeholder = take_until(&rest, '}');
        TREE_FAIL(scanner->tree, "unknown placeholder '%.*s}'", SHOW(placeholder));
    }
    if (rest.length == 0)
        TREE_FAIL(scanner->tree, "expected %s at the end of '%.*s'", what,
                  SHOW(scanner->tree->text));
    TREE_FAIL(scanner->tree, "expected %s at '%.*s'", what, SHOW(rest));
}
