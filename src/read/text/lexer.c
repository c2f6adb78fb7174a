/* Text to tokens. */
#include "read/text/parser.h"

enum { MOST_SHORT_DIGITS = 18 };

/* For the rare paths, so that the common ones save no registers. */
#define OUT_OF_LINE __attribute__((noinline))

void parser_start(Parser *parser, const TextUnit *unit, Function *function)
{
    *parser = (Parser){.unit = unit};
    reader_start(&parser->reader, &unit->unit, function);
}

typedef enum {
    STARTS_NOTHING_COMMON,
    STARTS_WORD,
    STARTS_NUMBER,
    STARTS_GLOBAL,
    STARTS_METADATA,
    STARTS_GROUP,
    STARTS_LOCAL, /* from here on, each surely ends a word or number before it */
    STARTS_MARK,
    STARTS_SPACE,
} Start;

#define FOUR(first, start) \
    [first] = start, [first + 1] = start, [first + 2] = start, [first + 3] = start
#define TEN(first, start) \
    FOUR(first, start), FOUR(first + 4, start), [first + 8] = start, [first + 9] = start
#define LETTERS(a)                                                            \
    TEN(a, STARTS_WORD), TEN(a + 10, STARTS_WORD), FOUR(a + 20, STARTS_WORD), \
        [a + 24] = STARTS_WORD, [a + 25] = STARTS_WORD

static const uint8_t STARTS[256] = {
    LETTERS('a'),          LETTERS('A'),
    ['$'] = STARTS_WORD,   ['.'] = STARTS_WORD,
    ['_'] = STARTS_WORD,   TEN('0', STARTS_NUMBER),
    ['+'] = STARTS_NUMBER, ['-'] = STARTS_NUMBER,
    ['@'] = STARTS_GLOBAL, ['!'] = STARTS_METADATA,
    ['#'] = STARTS_GROUP,  ['%'] = STARTS_LOCAL,
    ['('] = STARTS_MARK,   [')'] = STARTS_MARK,
    ['['] = STARTS_MARK,   [']'] = STARTS_MARK,
    ['{'] = STARTS_MARK,   ['}'] = STARTS_MARK,
    ['<'] = STARTS_MARK,   ['>'] = STARTS_MARK,
    ['*'] = STARTS_MARK,   [','] = STARTS_MARK,
    ['='] = STARTS_MARK,   ['^'] = STARTS_MARK,
    ['|'] = STARTS_MARK,   [' '] = STARTS_SPACE,
    ['\r'] = STARTS_SPACE, FOUR('\t', STARTS_SPACE),
};

static inline bool ends_word(char character)
{
    return STARTS[(uint8_t)character] >= STARTS_LOCAL;
}

/* A comment after a label stands far to the right. */
static inline const char *skip_spaces(const char *at)
{
    while (STARTS[(uint8_t)*at] == STARTS_SPACE)
        at += 1 + first_match((Matches)(load_chunk(at + 1) != ' '));
    return at;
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

/* Of one to eight digits. It joins them in pairs, fours and eights, with no branch to mispredict.
 */
static inline uint64_t short_decimal(const char *at, uint32_t length)
{
    uint64_t digits = little_endian_64(at) << (64 - 8 * length) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    uint64_t pairs = digits * (10 << 8 | 1) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    uint64_t fours = pairs * (100 << 16 | 1) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return fours * (UINT64_C(10000) << 32 | 1) >> 32;
}

OUT_OF_LINE static void lex_quoted(Parser *parser, uint32_t kind, const char *quote)
{
    const char *end = memchr(quote + 1, '"', (size_t)(parser->unit->end - quote - 1));
    if (!end)
        FAIL(parser, "the string is never closed");
    finish(parser, kind, quote + 1, end);
    parser->token.is_quoted = true;
    parser->cursor++;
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
    uint32_t length = first_match(~in_range(load_chunk(at), '0', '9'));
    parser->token.is_numbered = true;
    if (length > 8) {
        lex_long_numbered(parser, kind, at);
        return;
    }
    parser->token.number = short_decimal(at, length);
    finish(parser, kind, at, at + length);
}

/* What follows % or @. */
static inline void lex_name(Parser *parser, uint32_t kind, const char *at)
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
static inline void lex_tagged(Parser *parser, uint32_t numbered, uint32_t named, const char *at)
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

/* Words that spell a type or a number. */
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
    }
}

/* `keyword` is NULL if the word is none. */
static inline void finish_word(Parser *parser, const Keyword *keyword, const char *word,
                               const char *end)
{
    finish(parser, keyword ? keyword->kind : TOKEN_WORD, word, end);
    parser->token.value = keyword ? keyword->value : 0;
    if (!keyword)
        classify_word(parser, word, end);
}

OUT_OF_LINE static void lex_any_word(Parser *parser, const char *word)
{
    const char *end = scan_name(word);
    if (*end == ':') {
        finish(parser, TOKEN_LABEL, word, end);
        parser->cursor++;
        return;
    }
    uint32_t length = (uint32_t)(end - word);
    const Keyword *keyword = keyword_find(&parser->unit->keywords, word_head(word, length), length);
    bool is_keyword = keyword->length > 0 && memcmp(keyword->spelling, word, length) == 0;
    finish_word(parser, is_keyword ? keyword : NULL, word, end);
}

/* Most words fit in a chunk, and are made of small letters and digits. */
OUT_OF_LINE static void lex_short_word(Parser *parser, const char *word)
{
    Chunk chunk = load_chunk(word);
    uint32_t length = first_match(~(in_range(chunk, 'a', 'z') | in_range(chunk, '0', '9')));
    if (!ends_word(word[length])) {
        lex_any_word(parser, word);
        return;
    }
    const Keyword *keyword = keyword_find(&parser->unit->keywords, word_head(word, length), length);
    bool is_keyword = first_match((Matches)(chunk != load_chunk(keyword->spelling))) == length;
    finish_word(parser, is_keyword ? keyword : NULL, word, word + length);
}

/* A guess needs no search for the word's end, so the parser can go on while it is checked. */
static inline void lex_word(Parser *parser, const char *word)
{
    const Keyword *guess = &KEYWORDS[parser->unit->keywords.guesses[guess_slot(word)]];
    uint32_t agreed = first_match((Matches)(load_chunk(word) != load_chunk(guess->spelling)));
    if (agreed < guess->length || !ends_word(word[guess->length])) {
        lex_short_word(parser, word);
        return;
    }
    finish(parser, guess->kind, word, word + guess->length);
    parser->token.value = guess->value;
}

/* Whatever starts like a number and is not plainly a short integer. */
OUT_OF_LINE static void lex_long_number(Parser *parser, const char *start, const char *digits_end)
{
    const char *end = scan_name(start + 1);
    if (*end == ':' && end == digits_end && is_digit(*start)) {
        lex_numbered(parser, TOKEN_LABEL, start);
        parser->cursor++;
    } else if (*end == ':' && *start != '+') {
        lex_any_word(parser, start);
    } else if (end == digits_end && is_digit(end[-1])) {
        finish(parser, end - start > MOST_SHORT_DIGITS ? TOKEN_LONG_INTEGER : TOKEN_INTEGER, start,
               end);
    } else {
        bool has_signed_exponent = *end == '+' && (end[-1] | 0x20) == 'e';
        finish(parser, TOKEN_REAL, start, has_signed_exponent ? scan_name(end + 1) : end);
    }
}

OUT_OF_LINE static void lex_number(Parser *parser, const char *start)
{
    start_token(parser, start);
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
    } else if (*at > ' ' && *at <= '~') {
        FAIL(parser, "the character '%c' has no place in LLVM IR", *at);
    } else if (memcmp(at, "\xC2\xA0", 2) == 0) {
        FAIL(parser, "this is a no-break space, which LLVM IR does not take for a space");
    } else if ((uint8_t)*at >= 0x80) {
        FAIL(parser, "only strings and comments can hold characters beyond ASCII");
    } else {
        FAIL(parser, "the byte 0x%02X has no place in LLVM IR text", (uint8_t)*at);
    }
}

/* Skips all the comments in a row, so that the call of `advance` cannot come back here. */
OUT_OF_LINE static void lex_after_comments(Parser *parser, const char *at)
{
    for (const char *end; (end = scan_comment(at, parser->unit->end)) != at;) {
        if (!end)
            FAIL_AT(parser, at, "the comment is never closed");
        at = skip_spaces(end);
    }
    parser->token.start = at;
    if (STARTS[(uint8_t)*at] == STARTS_NOTHING_COMMON)
        lex_rare(parser, at);
    else
        seek(parser, at);
}

void lex_local(Parser *parser, const char *at)
{
    start_token(parser, at);
    lex_name(parser, TOKEN_LOCAL, at + 1);
}

void lex_metadata(Parser *parser, const char *at)
{
    start_token(parser, at);
    lex_tagged(parser, TOKEN_NODE, TOKEN_METADATA, at + 1);
}

OUT_OF_LINE static void lex_any(Parser *parser, const char *at)
{
    at = skip_spaces(at);
    start_token(parser, at);
    switch (STARTS[(uint8_t)*at]) {
    case STARTS_MARK: lex_mark(parser, at); return;
    case STARTS_NUMBER: lex_number(parser, at); return;
    case STARTS_METADATA: lex_metadata(parser, at); return;
    case STARTS_GROUP: lex_tagged(parser, TOKEN_GROUP, TOKEN_RECORD, at + 1); return;
    case STARTS_GLOBAL: lex_name(parser, TOKEN_GLOBAL, at + 1); return;
    case STARTS_LOCAL: lex_local(parser, at); return;
    case STARTS_WORD: lex_any_word(parser, at); return;
    default: lex_after_comments(parser, at);
    }
}

/* What is commonest is tried first. */
__attribute__((always_inline)) static inline void lex_token(Parser *parser, const char *at)
{
    if (*at >= 'a' && *at <= 'z') {
        start_token(parser, at);
        lex_word(parser, at);
    } else if (*at == '%') {
        lex_local(parser, at);
    } else if (STARTS[(uint8_t)*at] == STARTS_MARK) {
        lex_mark(parser, at);
    } else if (is_digit(*at)) {
        lex_number(parser, at);
    } else {
        lex_any(parser, at);
    }
}

/* Branches, unlike arithmetic, let the token be read before the space is. */
void advance(Parser *parser)
{
    const char *at = parser->cursor;
    if (FOLLOWS(parser, " "))
        lex_token(parser, at + 1);
    else
        lex_token(parser, FOLLOWS(parser, "\n  ") ? at + 3 : at);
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

void skip(Parser *parser)
{
    if (looking_at(parser, '(') || looking_at(parser, '[') || looking_at(parser, '{')) {
        const char *end = scan_group(parser->token.start, parser->unit->end);
        if (!end)
            FAIL(parser, "this '%c' is never closed", parser->token.kind);
        parser->cursor = end;
    } else if (looking_at(parser, TOKEN_END)) {
        FAIL(parser, "the file ends too soon");
    }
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
    if (!memchr(text.data, '\\', text.length))
        return text;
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
    expect_keyword(parser, TOKEN_STRING, "a string");
    return unescape(parser->reader.function->arena, text);
}

uint64_t parse_unsigned(Parser *parser)
{
    uint64_t number = parser->token.number;
    if (looking_at(parser, TOKEN_LONG_INTEGER) && *parser->token.start != '-')
        FAIL(parser, "the number passes the limit of %d digits", MOST_SHORT_DIGITS);
    if (!looking_at(parser, TOKEN_INTEGER) || *parser->token.start == '-')
        fail_expecting(parser, "a number that is not negative");
    advance_past_operand(parser);
    return number;
}

void enter_nesting(Parser *parser)
{
    if (++parser->depth > LIMIT_NESTING)
        FAIL(parser, "the nesting passes the limit of %d levels", LIMIT_NESTING);
}
