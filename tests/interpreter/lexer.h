/* Splits PTX text into tokens. A copy of a Lexer is a bookmark. */
#ifndef PTXRUN_LEXER_H
#define PTXRUN_LEXER_H

#include "base.h"

/* A DOTTED token is a directive or one modifier: `ld.global.u32` is three tokens. */
typedef enum TokenKind { END, NAME, DOTTED, NUMBER, STRING, PUNCTUATION } TokenKind;

typedef struct Lexer {
    TokenKind kind;
    Text token;
    uint32_t line;
} Lexer;

Lexer lexer_start(const char *source);
Text advance(Lexer *lexer); /* returns the token that it leaves */
bool accept(Lexer *lexer, const char *token);
void expect(Lexer *lexer, const char *token);
Text expect_name(Lexer *lexer);
_Noreturn void fail_unexpected(const Lexer *lexer, const char *wanted);

void skip_line(Lexer *lexer);
void skip_statement(Lexer *lexer);
void skip_braces(Lexer *lexer);

static inline bool looking_at(const Lexer *lexer, const char *token)
{
    return *lexer->token.start == *token && text_is(lexer->token, token);
}

#endif
