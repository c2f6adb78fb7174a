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
        for (; at < end; at += CHUNK_SIZE) {
            Chunk chunk = load_chunk(at);
            uint32_t line_ends = match_bits((Matches)((chunk == '\n') | (chunk == '\r')));
            if (line_ends)
                return at + trailing_zeros(line_ends);
        }
        return end;
    }
    if (at[0] != '/' || at[1] != '*')
        return at;
    for (at += 2; (at = memchr(at, '*', (size_t)(end - at))); at++)
        if (at[1] == '/')
            return at + 2;
    return NULL;
}

/* A comment after a label stands far to the right. Other runs of blanks are short. */
const char *scan_any_blanks(const char *at, const char *end)
{
    for (;;) {
        if (STARTS_WITH(at, "    ")) {
            uint32_t others;
            while (!(others = match_bits((Matches)(load_chunk(at) == ' ')) ^ UINT16_MAX))
                at += CHUNK_SIZE;
            at += trailing_zeros(others);
        }
        Start start = STARTS[(uint8_t)*at];
        if (start == STARTS_SPACE) {
            at++;
            continue;
        }
        const char *after = start == STARTS_COMMENT ? scan_comment(at, end) : NULL;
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

/* Steps over the string or comment that starts at `at`, or else one character. NULL if it has no
 * end. */
static inline const char *step_over(const char *at, const char *end)
{
    if (*at == '"')
        return scan_string(at, end, &(bool){false});
    const char *after = scan_comment(at, end);
    return after == at ? at + 1 : after;
}

/* The scanners below take two chunks at a time, and go through the marks in them bit by bit. They
 * start afresh after whatever they step over. */
enum { STRIDE = 2 * CHUNK_SIZE };

static inline uint32_t stride_bits(Matches first, Matches second)
{
    return match_bits(first) | match_bits(second) << CHUNK_SIZE;
}

static inline Matches find_group_marks(Chunk chunk, uint8_t open, uint8_t close)
{
    return (Matches)((chunk == '"') | (chunk == ';') | (chunk == '/') | (chunk == open) |
                     (chunk == close));
}

const char *scan_to_either(const char *at, const char *end, char first, char second)
{
    while (at && at < end) {
        uint32_t length =
            first_match(find_group_marks(load_chunk(at), (uint8_t)first, (uint8_t)second));
        at += length;
        if (length == CHUNK_SIZE)
            continue;
        if (*at == first || *at == second)
            return at;
        at = step_over(at, end);
    }
    return NULL;
}

const char *scan_group(const char *at, const char *end)
{
    uint8_t open = (uint8_t)*at++;
    uint8_t close = open == '(' ? ')' : open + 2; /* true of [, { and < */
    bool is_in_string = false;
    for (uint32_t depth = 1; at && at < end;) {
        const char *start = at;
        uint32_t marks = stride_bits(find_group_marks(load_chunk(start), open, close),
                                     find_group_marks(load_chunk(start + CHUNK_SIZE), open, close));
        for (at += STRIDE; marks; marks &= marks - 1) {
            const char *mark = start + trailing_zeros(marks);
            if (is_in_string || *mark == '"') {
                is_in_string ^= *mark == '"';
            } else if (*mark == (char)close) {
                if (--depth == 0)
                    return mark + 1;
            } else if (*mark == (char)open) {
                depth++;
            } else {
                at = step_over(mark, end);
                break;
            }
        }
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

/* Setting one bit in each byte maps NUL to '@' and ';' to '{', so that fewer comparisons find the
 * characters that matter in a body. */
static inline Matches find_body_marks(Chunk chunk)
{
    Chunk folded = chunk | '@';
    return (Matches)((folded == '@') | (folded == '{') | (chunk == '}') | (chunk == '"') |
                     (chunk == '/'));
}

/* The '=' characters are counted in each SIMD lane, and the lanes are summed before one can
 * overflow. */
const char *scan_body(const char *at, const char *end, BodyNotes *notes)
{
    static const Matches LANES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (uint32_t depth = 0;;) {
        Chunk counts = {0};
        EACH(turn, UINT8_MAX / 2) {
            const char *start = at;
            Chunk first = load_chunk(start), second = load_chunk(start + CHUNK_SIZE);
            Matches first_signs = (Matches)(first == '='), second_signs = (Matches)(second == '=');
            uint32_t marks = stride_bits(find_body_marks(first), find_body_marks(second));
            for (at += STRIDE; marks; marks &= marks - 1) {
                signed char length = (signed char)trailing_zeros(marks);
                const char *mark = start + length;
                depth += (uint32_t)((*mark == '{') - (*mark == '}'));
                if (*mark == '@') {
                    PUSH(notes->arena, *notes->mentions, (uint32_t)(mark - notes->origin));
                } else if (*mark < '{' || depth == 0) {
                    first_signs &= LANES < length;
                    second_signs &= LANES + CHUNK_SIZE < length;
                    at = mark < end ? step_over(mark, end) : NULL;
                    if (at && depth > 0)
                        break;
                    notes->results += sum_lanes(counts - (Chunk)first_signs - (Chunk)second_signs);
                    return at;
                }
            }
            counts -= (Chunk)first_signs + (Chunk)second_signs;
        }
        notes->results += sum_lanes(counts);
    }
}
