/* Reads instructions without making tokens.
 *
 * Instructions are most of a module, and in them the grammar knows what to expect. So it goes
 * through them with a cursor, which stays in a register. Each step takes the usual form of its part
 * from the text itself, and hands any other form, and every error, to the parser's tokens.
 *
 * A function that starts a cursor needs only the start of the parser's token. It leaves only that
 * behind too, so a caller that wants the token calls `resume`. */
#ifndef PTXC_READ_TEXT_CURSOR_H
#define PTXC_READ_TEXT_CURSOR_H

#include "read/text/parser.h"

typedef struct {
    Parser *parser;
    const char *at; /* the start of the next token */
} Cursor;

static ALWAYS_INLINE Cursor cursor_start(Parser *parser)
{
    return (Cursor){parser, parser->token.start};
}

static ALWAYS_INLINE void cursor_finish(const Cursor *cursor)
{
    cursor->parser->token.start = cursor->at;
}

static inline void resume(Parser *parser)
{
    seek(parser, parser->token.start);
}

/* The parser, with the token at the cursor. */
static ALWAYS_INLINE Parser *hand_over(const Cursor *cursor)
{
    seek(cursor->parser, cursor->at);
    return cursor->parser;
}

/* Goes on from where the parser has got to, and passes on what it found. */
static ALWAYS_INLINE uint32_t take_back(Cursor *cursor, uint32_t found)
{
    cursor->at = cursor->parser->token.start;
    return found;
}

static ALWAYS_INLINE void move_past(Cursor *cursor, const char *end)
{
    cursor->at = skip_blanks(cursor->parser, end);
}

static ALWAYS_INLINE void take_mark(Cursor *cursor, char mark)
{
    if (*cursor->at != mark)
        fail_expecting_mark(hand_over(cursor), mark);
    move_past(cursor, cursor->at + 1);
}

/* Takes a comma, unless metadata follows it. */
static ALWAYS_INLINE bool take_operand_comma(Cursor *cursor)
{
    if (*cursor->at != ',')
        return false;
    const char *next = skip_blanks(cursor->parser, cursor->at + 1);
    if (*next == '!')
        return false;
    cursor->at = next;
    return true;
}

/* Takes the keyword, if it is next. */
#define TAKE_WORD(cursor, literal)                                                              \
    (STARTS_WITH((cursor)->at, literal) && is_whole_word((cursor)->at + sizeof(literal) - 1) && \
     (move_past(cursor, (cursor)->at + sizeof(literal) - 1), true))

static ALWAYS_INLINE bool is_whole_word(const char *end)
{
    return *end == ' ' || (scan_name(end) == end && *end != ':');
}

static ALWAYS_INLINE Word next_word(const Cursor *cursor)
{
    return find_word(&cursor->parser->unit->keywords, cursor->at);
}

/* Takes the word that is next, and gives the one after it. */
static ALWAYS_INLINE Word word_after(Cursor *cursor, Word word)
{
    move_past(cursor, word.end);
    return next_word(cursor);
}

static ALWAYS_INLINE uint64_t take_unsigned(Cursor *cursor)
{
    Digits digits = scan_digits(cursor->at);
    if (!digits.is_short || !ends_word(*digits.end)) {
        uint64_t number = parse_unsigned(hand_over(cursor));
        take_back(cursor, 0);
        return number;
    }
    move_past(cursor, digits.end);
    return digits.value;
}

/* types.c. Reads on from `at`, where `word` is; with parse_type unless it `is_of_value`. */
Type take_other_type(Parser *parser, const char *at, Word word, bool is_of_value);

/* `word` is next. A type goes on if `*`, `(` or `addrspace` follows it. */
static ALWAYS_INLINE Type take_type(Cursor *cursor, Word word, bool is_of_value)
{
    Type type = word.keyword->value;
    const char *next = skip_blanks(cursor->parser, word.end);
    if (word.keyword->kind != TOKEN_TYPE || !type_is_sized(type) || *next == '*' || *next == '(' ||
        STARTS_WITH(next, "addr"))
        return take_back(cursor, take_other_type(cursor->parser, cursor->at, word, is_of_value));
    cursor->at = next;
    return type;
}

/* Takes the name of a local. One in quotes, or with a long number, is left to the lexer. */
static ALWAYS_INLINE void take_name(Cursor *cursor, Token *name)
{
    const char *text = cursor->at + 1;
    Digits digits = scan_digits(text);
    const char *end = digits.is_short ? digits.end : scan_name(text);
    if (end == text || (!digits.is_short && is_digit(*text))) {
        *name = hand_over(cursor)->token;
        end = cursor->parser->cursor;
    } else {
        *name = (Token){.kind = TOKEN_LOCAL,
                        .is_numbered = digits.is_short,
                        .start = cursor->at,
                        .text = {text, (uint32_t)(end - text)},
                        .number = digits.value};
    }
    move_past(cursor, end);
}

/* constants.c. Reads on from `at`. */
Value take_constant(Parser *parser, const char *at, Type type);

/* locals.c. Each reads on from `at`. */
Value take_other_value(Parser *parser, const char *at, Type type, bool is_in_phi);
BlockId take_block(Parser *parser, const char *at);

/* Most operands are instructions that have a number. */
static ALWAYS_INLINE Value take_value(Cursor *cursor, Type type, bool is_in_phi)
{
    Parser *parser = cursor->parser;
    if (*cursor->at == '%') {
        const NumberMap *numbered = &parser->locals.numbered;
        const Body *body = parser->reader.body;
        Digits digits = scan_digits(cursor->at + 1);
        Value value = digits.is_short && digits.value < numbered->dense_count
                          ? numbered->dense[digits.value]
                          : NO_VALUE;
        if (value < body->instructions.count && body->instructions.items[value].type == type) {
            move_past(cursor, digits.end);
            return value;
        }
    }
    return take_back(cursor, take_other_value(parser, cursor->at, type, is_in_phi));
}

/* instructions.c */

/* Reads on from `at`. NO_VALUE, or a value of type void, if there is no result. */
Value take_instruction(Parser *parser, const char *at);

/* `, align N`, or else 0. */
uint64_t take_alignment(Parser *parser);

/* metadata.c. Those that follow an instruction, whose first part is `first`. */
void take_attachments(Parser *parser, Value first, Value result);

#endif
