/* Text to tokens. */
#include "read/text/cursor.h"

enum { MOST_SHORT_DIGITS = 18 };

void parser_start(Parser *parser, const TextUnit *unit, Function *function)
{
    *parser = (Parser){.unit = unit,
                       .origin = unit->unit.source->start - (Position)(uintptr_t)unit->start};
    reader_start(&parser->reader, &unit->unit, function);
}

static inline void finish(Parser *parser, uint32_t kind, const char *text, const char *end)
{
    parser->token.kind = (uint8_t)kind;
    parser->token.text = (String){text, (uint32_t)(end - text)};
    parser->cursor = end;
}

/* The number wraps if there are too many digits. */
static inline const char *read_digits(Token *token, const char *at)
{
    uint64_t number = 0;
    for (; is_digit(*at); at++)
        number = number * 10 + (uint64_t)(*at - '0');
    token->number = number;
    return at;
}

OUT_OF_LINE static void lex_quoted(Parser *parser, uint32_t kind, const char *quote)
{
    const char *end = scan_string(quote, parser->unit->end, &parser->token.has_escapes);
    if (!end)
        FAIL(parser, "the string is never closed");
    finish(parser, kind, quote + 1, end - 1);
    parser->cursor = end;
}

OUT_OF_LINE static void fail_name(const Parser *parser)
{
    FAIL(parser, "a name must follow '%c'", *parser->token.start);
}

OUT_OF_LINE static void lex_long_numbered(Parser *parser, uint32_t kind, const char *at)
{
    finish(parser, kind, at, read_digits(&parser->token, at));
    if (parser->token.text.length > 9)
        FAIL(parser, "the number of this name passes the limit of nine digits");
}

static inline void lex_numbered(Parser *parser, uint32_t kind, const char *at)
{
    Digits digits = scan_digits(at);
    parser->token.is_numbered = true;
    parser->token.number = digits.value;
    if (digits.is_short)
        finish(parser, kind, at, digits.end);
    else
        lex_long_numbered(parser, kind, at);
}

/* What follows % or @. */
OUT_OF_LINE static void lex_name(Parser *parser, uint32_t kind, const char *at)
{
    if (is_digit(*at)) {
        lex_numbered(parser, kind, at);
    } else if (*at == '"') {
        lex_quoted(parser, kind, at);
    } else {
        finish(parser, kind, at, scan_name(at));
        if (parser->cursor == at)
            fail_name(parser);
    }
}

/* What follows ! or #. */
OUT_OF_LINE static void lex_tagged(Parser *parser, uint32_t numbered, uint32_t named,
                                   const char *at)
{
    if (is_digit(*at)) {
        lex_numbered(parser, numbered, at);
        return;
    }
    const char *end = scan_name(at);
    while (*end == '\\')
        end = scan_name(end + 1);
    finish(parser, end > at ? named : (uint32_t)at[-1], at, end);
}

/* Words that spell a type or a number, or run `cc` and its number together. */
OUT_OF_LINE static void classify_word(Parser *parser, const char *word, const char *end)
{
    Token *token = &parser->token;
    bool is_byte_type = word[0] == 'b';
    if ((word[0] == 'i' || is_byte_type) && is_digit(word[1]) &&
        read_digits(token, word + 1) == end) {
        parser->reader.has_byte_types |= is_byte_type;
        bool is_usable = end - word < 9 && token->number <= LIMIT_INTEGER_BITS;
        if (!is_usable)
            FAIL(parser, "%.*s passes the limit of %d bits", SHOW(token->text), LIMIT_INTEGER_BITS);
        if (token->number == 0)
            FAIL(parser, "an integer type must have at least one bit");
        token->kind = TOKEN_TYPE;
        token->value = type_integer((uint32_t)token->number);
    } else if (word[1] == '0' && word[2] == 'x' && end - word > 3) {
        if (word[0] == 'u' || word[0] == 's')
            token->kind = TOKEN_LONG_INTEGER;
        else if (word[0] == 'f')
            token->kind = TOKEN_REAL;
    } else if (STARTS_WITH(word, "cc") && is_digit(word[2])) {
        finish(parser, TOKEN_CONVENTION, word, word + 2);
    }
}

OUT_OF_LINE static void lex_word(Parser *parser, const char *at)
{
    Word word;
    if (!guess_word(&parser->unit->keywords, at, &word))
        word = find_any_word(&parser->unit->keywords, at);
    finish(parser, word.keyword->kind, at, word.end);
    parser->token.value = word.keyword->value;
    if (word.keyword->kind != TOKEN_WORD)
        return;
    if (*word.end == ':') {
        parser->token.kind = TOKEN_LABEL;
        parser->cursor++;
    } else {
        classify_word(parser, at, word.end);
    }
}

/* Whatever starts like a number and is not plainly a short integer. */
OUT_OF_LINE static void lex_long_number(Parser *parser, const char *start, const char *digits_end)
{
    const char *end = scan_name(start + 1);
    if (*end == ':' && end == digits_end && is_digit(*start)) {
        lex_numbered(parser, TOKEN_LABEL, start);
        parser->cursor++;
    } else if (*end == ':' && *start != '+') {
        lex_word(parser, start);
    } else if (end == digits_end && is_digit(end[-1])) {
        finish(parser, end - start > MOST_SHORT_DIGITS ? TOKEN_LONG_INTEGER : TOKEN_INTEGER, start,
               end);
    } else {
        int letter = end[-1] | 0x20;
        bool has_signed_exponent = *end == '+' && (letter == 'e' || letter == 'p');
        finish(parser, TOKEN_REAL, start, has_signed_exponent ? scan_name(end + 1) : end);
    }
}

OUT_OF_LINE static void lex_number(Parser *parser, const char *start)
{
    const char *digits = start + !is_digit(*start);
    const char *end = read_digits(&parser->token, digits);
    if (*start == '-')
        parser->token.number = 0 - parser->token.number;
    if (end == digits || end - digits > MOST_SHORT_DIGITS || !ends_word(*end)) {
        lex_long_number(parser, start, end);
        return;
    }
    finish(parser, TOKEN_INTEGER, start, end);
}

/* Strings, the end of the text, and what is no token. */
OUT_OF_LINE static void lex_rare(Parser *parser, const char *at)
{
    if (*at == '"') {
        lex_quoted(parser, TOKEN_STRING, at);
        if (*parser->cursor == ':') {
            parser->token.kind = TOKEN_LABEL;
            parser->cursor++;
        }
    } else if (at == parser->unit->end) {
        finish(parser, TOKEN_END, at, at);
    } else if (at[0] == '/' && at[1] == '*') {
        FAIL(parser, "the comment is never closed");
    } else if (*at > ' ' && *at <= '~') {
        FAIL(parser, "the character '%c' has no place in LLVM IR", *at);
    } else if (STARTS_WITH(at, "\x1B[")) {
        FAIL(parser, "this is a terminal's colour code; write the IR to a file without colours");
    } else if (memcmp(at, "\xC2\xA0", 2) == 0) {
        FAIL(parser, "this is a no-break space, which LLVM IR does not take for a space");
    } else if ((uint8_t)*at >= 0x80) {
        FAIL(parser, "only strings and comments can hold characters beyond ASCII");
    } else {
        FAIL(parser, "the byte 0x%02X has no place in LLVM IR text", (uint8_t)*at);
    }
}

void seek(Parser *parser, const char *at)
{
    at = skip_blanks(parser, at);
    parser->token.start = at;
    parser->token.is_numbered = parser->token.has_escapes = false;
    Start start = STARTS[(uint8_t)*at];
    if (start == STARTS_WORD) {
        lex_word(parser, at);
    } else if (start == STARTS_MARK) {
        parser->token.kind = (uint8_t)*at;
        parser->cursor = at + 1;
    } else if (start == STARTS_LOCAL || start == STARTS_GLOBAL) {
        lex_name(parser, start == STARTS_LOCAL ? TOKEN_LOCAL : TOKEN_GLOBAL, at + 1);
    } else if (start == STARTS_METADATA) {
        lex_tagged(parser, TOKEN_NODE, TOKEN_METADATA, at + 1);
    } else if (start == STARTS_NUMBER) {
        lex_number(parser, at);
    } else if (start == STARTS_GROUP) {
        lex_tagged(parser, TOKEN_GROUP, TOKEN_RECORD, at + 1);
    } else {
        lex_rare(parser, at);
    }
}

Word find_next_word(const Parser *parser, const char *at)
{
    at = skip_blanks(parser, at);
    return ends_word(*at) ? (Word){KEYWORDS, at} : find_any_word(&parser->unit->keywords, at);
}

const char *skip_mark(Parser *parser, const char *at, char mark)
{
    at = skip_blanks(parser, at);
    if (*at != mark) {
        seek(parser, at);
        fail_expecting_mark(parser, mark);
    }
    return at + 1;
}

const char *skip_word(Parser *parser, const char *at, const char *usual)
{
    usual += *usual == ' ';
    String word = {usual, (uint32_t)strlen(usual) - 1};
    seek(parser, at);
    if (!string_equal(token_spelling(parser), word)) {
        Text quoted = {.arena = parser->reader.scratch};
        text_format(&quoted, "'%.*s'%c", SHOW(word), '\0');
        fail_expecting(parser, quoted.bytes.items);
    }
    return parser->cursor;
}

uint32_t peek(Parser *parser)
{
    Token token = parser->token;
    const char *cursor = parser->cursor;
    advance(parser);
    uint32_t kind = parser->token.kind;
    parser->token = token;
    parser->cursor = cursor;
    return kind;
}

const char *skip_group(const Parser *parser, const char *open)
{
    const char *end = scan_group(open, parser->unit->end);
    if (!end)
        FAIL_AT(parser, open, "this '%c' is never closed", *open);
    return end;
}

void skip(Parser *parser)
{
    if (looking_at(parser, '(') || looking_at(parser, '[') || looking_at(parser, '{'))
        parser->cursor = skip_group(parser, parser->token.start);
    else if (looking_at(parser, TOKEN_END))
        FAIL(parser, "the file ends too soon");
    advance(parser);
}

void fail_expecting(const Parser *parser, const char *what)
{
    if (looking_at(parser, TOKEN_END))
        FAIL(parser, "expected %s, found the end of the file", what);
    String found = token_spelling(parser);
    found.length = min_u32(found.length, (uint32_t)strcspn(found.data, "\r\n"));
    FAIL(parser, "expected %s, found '%.*s'", what, SHOW(found));
}

void fail_expecting_mark(const Parser *parser, char mark)
{
    fail_expecting(parser, (char[]){'\'', mark, '\'', '\0'});
}

String unescape(Arena *arena, String text)
{
    char *plain = NEW_UNSET(arena, char, text.length);
    uint32_t length = 0;
    for (const char *at = text.data, *end = at + text.length; at < end; at++) {
        char character = *at;
        if (character == '\\' && end - at > 1 && at[1] == '\\') {
            at++;
        } else if (character == '\\' && end - at > 2 &&
                   (hex_digit(at[1]) | hex_digit(at[2])) < 16) {
            character = (char)(hex_digit(at[1]) << 4 | hex_digit(at[2]));
            at += 2;
        }
        plain[length++] = character;
    }
    return (String){plain, length};
}

String parse_string(Parser *parser)
{
    String text = parser->token.text;
    bool has_escapes = parser->token.has_escapes;
    expect_keyword(parser, TOKEN_STRING, "a string");
    return has_escapes ? unescape(parser->reader.function->arena, text) : text;
}

uint64_t parse_unsigned(Parser *parser)
{
    uint64_t number = parser->token.number;
    if (looking_at(parser, TOKEN_LONG_INTEGER) && *parser->token.start != '-')
        FAIL(parser, "the number passes the limit of %d digits", MOST_SHORT_DIGITS);
    if (!looking_at(parser, TOKEN_INTEGER) || *parser->token.start == '-')
        fail_expecting(parser, "a number that is not negative");
    advance(parser);
    return number;
}

void enter_nesting(Parser *parser)
{
    if (++parser->depth > LIMIT_NESTING)
        FAIL(parser, "the nesting passes the limit of %d levels", LIMIT_NESTING);
    note_nesting(parser->reader.function->failure, parser->depth);
}
