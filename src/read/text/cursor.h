/* A scannerless fast path for instructions, which are most of a module.
 *
 * A Cursor is a pointer into the text, which stays in a register. Where the grammar says what must
 * come next, a take_ function compares the text with the way LLVM prints that, spaces included, and
 * makes no token. For any other spelling, and for every error, it falls back on the lexer and the
 * parse_ functions: to_tokens lexes the token at the cursor, and from_tokens moves the cursor to
 * where the parser has got to.
 *
 * A take_ function that is given a Parser and a position returns its end in `token.start`, which
 * may point at white space. The rest of the token is then stale, so a caller that needs it calls
 * relex. */
#ifndef PTXC_READ_TEXT_CURSOR_H
#define PTXC_READ_TEXT_CURSOR_H

#include "read/text/parser.h"

typedef struct {
    Parser *parser;
    const char *at; /* the start of the next token, or of any blank before it */
} Cursor;

static ALWAYS_INLINE Cursor cursor_start(Parser *parser)
{
    return (Cursor){parser, parser->token.start};
}

static ALWAYS_INLINE void cursor_finish(const Cursor *cursor)
{
    cursor->parser->token.start = cursor->at;
}

static inline void relex(Parser *parser)
{
    seek(parser, parser->token.start);
}

/* Lexes the token at the cursor, and returns the parser. */
static ALWAYS_INLINE Parser *to_tokens(const Cursor *cursor)
{
    seek(cursor->parser, cursor->at);
    return cursor->parser;
}

/* Moves the cursor to the parser's token. Returns `found`, so that it can wrap a parse_ call. */
static ALWAYS_INLINE uint32_t from_tokens(Cursor *cursor, uint32_t found)
{
    cursor->at = cursor->parser->token.start;
    return found;
}

/* Skips white space, and returns the first character of the next token. */
static ALWAYS_INLINE char peek_char(Cursor *cursor)
{
    cursor->at = skip_blanks(cursor->parser, cursor->at);
    return *cursor->at;
}

/* Consumes exactly this text, if it is at the cursor. */
#define TAKE_TEXT(cursor, literal) \
    (STARTS_WITH((cursor)->at, literal) && ((cursor)->at += sizeof(literal) - 1, true))

/* lexer.c. Returns the end of the punctuation mark, which must be the next token. */
const char *skip_mark(Parser *parser, const char *at, char mark);

/* Consumes a punctuation mark. `usual` is the mark with the spaces that LLVM prints around it. */
#define TAKE_MARK(cursor, usual)       \
    (USUALLY(TAKE_TEXT(cursor, usual)) \
         ? (void)0                     \
         : (void)((cursor)->at = skip_mark((cursor)->parser, (cursor)->at, usual[*usual == ' '])))

/* Takes a comma, unless metadata follows it. */
static ALWAYS_INLINE bool take_operand_comma(Cursor *cursor)
{
    if (*cursor->at != ',' && peek_char(cursor) != ',')
        return false;
    const char *next = skip_blanks(cursor->parser, cursor->at + 1);
    if (*next == '!')
        return false;
    cursor->at = next;
    return true;
}

static ALWAYS_INLINE Word next_word(const Cursor *cursor)
{
    Word word;
    return guess_word(&cursor->parser->unit->keywords, cursor->at, &word)
               ? word
               : find_next_word(cursor->parser, cursor->at);
}

/* A predicted branch, and not `end + (*end == ' ')`, so that the next load need not wait for this
 * one. */
static ALWAYS_INLINE void take_word(Cursor *cursor, Word word)
{
    cursor->at = USUALLY(*word.end == ' ') ? word.end + 1
                                           : scan_any_blanks(word.end, cursor->parser->unit->end);
}

/* Consumes `word`, and returns the word after it. */
static ALWAYS_INLINE Word word_after(Cursor *cursor, Word word)
{
    take_word(cursor, word);
    return next_word(cursor);
}

/* lexer.c. Returns the end of the word, which must be the next token. */
const char *skip_word(Parser *parser, const char *at, const char *usual);

/* Consumes a keyword. `usual` is the keyword with the spaces that LLVM prints around it, and must
 * end in one. The cursor must not be inside a token. */
#define TAKE_WORD(cursor, usual)       \
    (USUALLY(TAKE_TEXT(cursor, usual)) \
         ? (void)0                     \
         : (void)((cursor)->at = skip_word((cursor)->parser, (cursor)->at, usual)))

static ALWAYS_INLINE Word take_flags(Cursor *cursor, Word word, uint16_t *flags)
{
    for (; word.keyword->kind == TOKEN_FLAG; word = word_after(cursor, word))
        *flags |= (uint16_t)word.keyword->value;
    return word;
}

/* Takes an integer of a few digits, if one is at the cursor. */
static ALWAYS_INLINE bool take_integer(Cursor *cursor, uint64_t *number)
{
    bool is_negative = *cursor->at == '-';
    Digits digits = scan_digits(cursor->at + is_negative);
    if (!digits.is_short || !ends_word(*digits.end))
        return false;
    *number = is_negative ? 0 - (uint64_t)digits.value : digits.value;
    cursor->at = digits.end;
    return true;
}

static ALWAYS_INLINE uint64_t take_unsigned(Cursor *cursor)
{
    uint64_t number;
    if (*cursor->at != '-' && take_integer(cursor, &number))
        return number;
    number = parse_unsigned(to_tokens(cursor));
    *cursor = cursor_start(cursor->parser);
    return number;
}

/* Types */

/* One of parse_any_type, parse_type and parse_value_type. */
typedef Type TypeParser(Parser *parser);

/* types.c. The slow path of take_type: parses from `at`, where `word` is, as `parse` would. */
Type take_other_type(Parser *parser, const char *at, Word word, TypeParser *parse);

/* Whether the type surely ends before this character. `*`, `(` and `addrspace` continue one. */
static ALWAYS_INLINE bool ends_type(char next)
{
    return next == '%' || (!is_blank(next) && next != '*' && next != '(' && next != 'a');
}

/* `word` is the one at the cursor. */
static ALWAYS_INLINE Type take_type(Cursor *cursor, Word word, TypeParser *parse)
{
    if (USUALLY(word.keyword->is_scalar)) {
        if (*word.end == ' ' && USUALLY(ends_type(word.end[1]))) {
            cursor->at = word.end + 1;
            return word.keyword->value;
        }
        if (*word.end == ',') {
            cursor->at = word.end;
            return word.keyword->value;
        }
    }
    return from_tokens(cursor, take_other_type(cursor->parser, cursor->at, word, parse));
}

/* Values and blocks */

/* locals.c. Each of these reads on from `at`; the first two are given a '%'. */
const char *scan_other_local(Parser *parser, const char *at, Token *name);
Value take_local(Parser *parser, const char *at, Type type, bool is_in_phi);
BlockId take_block(Parser *parser, const char *at);

/* constants.c. Reads on from `at`. */
Value take_other_value(Parser *parser, const char *at, Type type, bool is_in_phi);

/* Takes the name of a local, whose '%' is at the cursor. A number's `text` is not set. */
static ALWAYS_INLINE void take_name(Cursor *cursor, Token *name)
{
    Digits digits = scan_digits(cursor->at + 1);
    name->kind = TOKEN_LOCAL;
    name->start = cursor->at;
    name->is_numbered = digits.is_short;
    name->number = digits.value;
    cursor->at = digits.is_short ? digits.end : scan_other_local(cursor->parser, cursor->at, name);
}

/* The fast path is for a numbered value that is already defined. */
static ALWAYS_INLINE Value take_value(Cursor *cursor, Type type, bool is_in_phi)
{
    Parser *parser = cursor->parser;
    if (*cursor->at != '%')
        return from_tokens(cursor, take_other_value(parser, cursor->at, type, is_in_phi));
    const NumberMap *numbered = &parser->locals.numbered;
    const Body *body = parser->reader.body;
    Digits digits = scan_digits(cursor->at + 1);
    if (USUALLY(digits.is_short && digits.value < numbered->dense_count)) {
        Value value = numbered->dense[digits.value];
        if (USUALLY(value < body->instructions.count &&
                    body->instructions.items[value].type == type)) {
            cursor->at = digits.end;
            return value;
        }
    }
    return from_tokens(cursor, take_local(parser, cursor->at, type, is_in_phi));
}

/* Takes `label %name`. */
static ALWAYS_INLINE BlockId take_destination(Cursor *cursor)
{
    TAKE_WORD(cursor, "label ");
    return from_tokens(cursor, take_block(cursor->parser, cursor->at));
}

/* Instructions. Each of these reads on from `at`. */

/* instructions.c. NO_VALUE, or a value of type void, if there is no result. */
Value take_instruction(Parser *parser, const char *at);

/* `, align N`, or else 0. */
uint64_t take_alignment(Parser *parser, const char *at);

/* calls.c. What follows `call`, `invoke` or `callbr`. */
Value take_call(Parser *parser, const char *at);

/* attributes.c. Those of a parameter, an argument or a result; stops at a token. Returns any
 * `range`, or else an empty one. Calling conventions are among a result's; they go to `function`.
 */
Range take_parameter_attributes(Parser *parser, const char *at, Parameter *parameter,
                                FunctionAttributes *function);

/* Those of a call. */
void take_function_attributes(Parser *parser, const char *at, FunctionAttributes *attributes);

/* metadata.c. Those that follow an instruction, whose first part is `first`. Returns the start of
 * the token after them. */
const char *take_attachments(Parser *parser, const char *at, Value first, Value result);

#endif
