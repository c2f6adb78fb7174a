/* Reads the small languages that specs hold in scalars: patterns, signatures and templates. */
#ifndef PTXC_SPEC_SCANNER_H
#define PTXC_SPEC_SCANNER_H

#include "spec/tree.h"

typedef struct {
    const Tree *tree;
    String rest;
} Scanner;

static inline Scanner scanner_start(const Tree *scalar)
{
    return (Scanner){scalar, tree_text(scalar)};
}

bool is_name_character(char character);
bool is_space(char character);

/* Takes from `rest` all up to the separator, and the separator too if there is one. */
String take_until(String *rest, char separator);

/* NUL at the end. */
char scanner_peek(const Scanner *scanner);
String scanner_take(Scanner *scanner, uint32_t length);

/* Letters, digits, underscores and any of `others`; may be empty. */
String scanner_take_name(Scanner *scanner, const char *others);

/* These skip spaces first. */
void scanner_skip_spaces(Scanner *scanner);
bool scanner_accept(Scanner *scanner, char character);
void scanner_expect(Scanner *scanner, char character);
void scanner_expect_end(Scanner *scanner);
String scanner_word(Scanner *scanner, const char *others, const char *what);

/* "expected WHAT at ..." */
_Noreturn void scanner_fail(const Scanner *scanner, const char *what);

#endif
