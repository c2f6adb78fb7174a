#include "read/text/scan.h"

#define FOUR(first, start) \
    [first] = start, [first + 1] = start, [first + 2] = start, [first + 3] = start
#define TEN(first, start) \
    FOUR(first, start), FOUR(first + 4, start), [first + 8] = start, [first + 9] = start
#define LETTERS(a)                                                            \
    TEN(a, STARTS_WORD), TEN(a + 10, STARTS_WORD), FOUR(a + 20, STARTS_WORD), \
        [a + 24] = STARTS_WORD, [a + 25] = STARTS_WORD

const uint8_t STARTS[256] = {
    LETTERS('a'),           LETTERS('A'),
    ['$'] = STARTS_WORD,    ['.'] = STARTS_WORD,
    ['_'] = STARTS_WORD,    TEN('0', STARTS_NUMBER),
    ['+'] = STARTS_NUMBER,  ['-'] = STARTS_NUMBER,
    ['@'] = STARTS_GLOBAL,  ['!'] = STARTS_METADATA,
    ['#'] = STARTS_GROUP,   ['%'] = STARTS_LOCAL,
    ['('] = STARTS_MARK,    [')'] = STARTS_MARK,
    ['['] = STARTS_MARK,    [']'] = STARTS_MARK,
    ['{'] = STARTS_MARK,    ['}'] = STARTS_MARK,
    ['<'] = STARTS_MARK,    ['>'] = STARTS_MARK,
    ['*'] = STARTS_MARK,    [','] = STARTS_MARK,
    ['='] = STARTS_MARK,    ['^'] = STARTS_MARK,
    ['|'] = STARTS_MARK,    [' '] = STARTS_SPACE,
    ['\r'] = STARTS_SPACE,  FOUR('\t', STARTS_SPACE),
    [';'] = STARTS_COMMENT, ['/'] = STARTS_COMMENT,
};

Digits scan_any_digits(const char *at)
{
    uint32_t length = first_mismatch(in_range(load_chunk(at), '0', '9'));
    uint64_t digits = little_endian_64(at) << (0 - 8 * length) % 64 & UINT64_C(0x0F0F0F0F0F0F0F0F);
    uint64_t pairs = digits * (10 << 8 | 1) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    uint64_t fours = pairs * (100 << 16 | 1) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return (Digits){at + length, (uint32_t)(fours * (UINT64_C(10000) << 32 | 1) >> 32),
                    length - 1 < 8};
}

const char *scan_comment(const char *at, const char *end)
{
    if (at[0] == ';') {
        for (uint32_t length = CHUNK_SIZE; length == CHUNK_SIZE && at < end; at += length) {
            Chunk chunk = load_chunk(at);
            length = first_match((Matches)((chunk == '\n') | (chunk == '\r')));
        }
        return at < end ? at : end;
    }
    if (at[0] != '/' || at[1] != '*')
        return at;
    for (at += 2; (at = memchr(at, '*', (size_t)(end - at))); at++)
        if (at[1] == '/')
            return at + 2;
    return NULL;
}

/* A comment after a label stands far to the right. */
const char *scan_any_blanks(const char *at, const char *end)
{
    for (;;) {
        while (STARTS[(uint8_t)*at] == STARTS_SPACE)
            at += 1 + first_match((Matches)(load_chunk(at + 1) != ' '));
        const char *after = STARTS[(uint8_t)*at] == STARTS_COMMENT ? scan_comment(at, end) : NULL;
        if (!after || after == at)
            return at;
        at = after;
    }
}

const char *scan_string(const char *at, const char *end, bool *has_backslash)
{
    *has_backslash = false;
    for (at++; at < end; at += CHUNK_SIZE) {
        Chunk chunk = load_chunk(at);
        uint32_t length = first_match((Matches)(chunk == '"'));
        *has_backslash |= first_match((Matches)(chunk == '\\')) < length;
        if (length < CHUNK_SIZE)
            return at + length + 1;
    }
    return NULL;
}

/* Where a string or comment starts, or the source may end. */
static Matches find_interruptions(Chunk chunk)
{
    return (Matches)((chunk == '"') | (chunk == ';') | (chunk == '/') | (chunk == 0));
}

/* Steps over one character, or the string or comment that it starts. NULL at the end. */
static inline const char *step_over(const char *at, const char *end)
{
    if (at >= end)
        return NULL;
    if (*at == '"') {
        at = memchr(at + 1, '"', (size_t)(end - at - 1));
        return at ? at + 1 : NULL;
    }
    const char *after = *at == ';' || *at == '/' ? scan_comment(at, end) : at;
    return after == at ? at + 1 : after;
}

const char *scan_group(const char *at, const char *end)
{
    uint8_t open = (uint8_t)*at++;
    uint8_t close = open == '(' ? ')' : open + 2; /* true of [, { and < */
    for (uint32_t depth = 1; at;) {
        Chunk chunk = load_chunk(at);
        uint32_t length =
            first_match(find_interruptions(chunk) | (Matches)((chunk == open) | (chunk == close)));
        if (length == CHUNK_SIZE) {
            at += CHUNK_SIZE;
            continue;
        }
        at += length;
        depth += (uint32_t)((*at == (char)open) - (*at == (char)close));
        if (depth == 0)
            return at + 1;
        at = step_over(at, end);
    }
    return NULL;
}

static uint32_t sum_lanes(Chunk counts)
{
    uint32_t sum = 0;
    EACH(lane, CHUNK_SIZE)
        sum += counts[lane];
    return sum;
}

/* With one bit set, the marks that matter in a body come to fewer: NUL is @, and ; is {. */
static Matches find_body_marks(Chunk chunk)
{
    Chunk folded = chunk | '@';
    return (Matches)((folded == '@') | (folded == '{') | (chunk == '}') | (chunk == '"') |
                     (chunk == '/'));
}

/* The signs are counted by lane, and the lanes are summed before one can overflow. */
const char *scan_body(const char *at, const char *end, BodyNotes *notes)
{
    static const Matches LANES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (uint32_t depth = 0;;) {
        Chunk counts = {0};
        EACH(turn, UINT8_MAX) {
            Chunk chunk = load_chunk(at);
            Chunk is_sign = (Chunk)(chunk == '=');
            Matches marks = find_body_marks(chunk);
            if (none_match(marks)) {
                counts -= is_sign;
                at += CHUNK_SIZE;
                continue;
            }
            uint32_t length = first_match(marks);
            counts -= is_sign & (Chunk)(LANES < (signed char)length);
            at += length;
            if (*at == '@')
                PUSH(notes->arena, *notes->mentions, (uint32_t)(at - notes->origin));
            depth += (uint32_t)((*at == '{') - (*at == '}'));
            at = step_over(at, end);
            if (!at || depth == 0) {
                notes->results += sum_lanes(counts);
                return at;
            }
        }
        notes->results += sum_lanes(counts);
    }
}
