/* SIMD scanning of text, sixteen bytes at a time. It relies on the padding that follows a
 * source. */
#ifndef PTXC_READ_TEXT_SCAN_H
#define PTXC_READ_TEXT_SCAN_H

#include "base/array.h"
#include "base/bits.h"

#if defined(__SSE2__) && !defined(PTXC_PORTABLE_SCAN)
#include <emmintrin.h>
#elif defined(__ARM_NEON) && !defined(PTXC_PORTABLE_SCAN)
#include <arm_neon.h>
#endif

enum { CHUNK_SIZE = 16 };
typedef uint8_t Chunk __attribute__((vector_size(CHUNK_SIZE)));

/* What comparing chunks gives: all ones in each lane where the comparison holds. */
typedef signed char Matches __attribute__((vector_size(CHUNK_SIZE)));

static inline Chunk load_chunk(const char *at)
{
    Chunk chunk;
    memcpy(&chunk, at, sizeof chunk);
    return chunk;
}

/* CHUNK_SIZE if there is none. */
static inline uint32_t first_match(Matches matches)
{
#if defined(__SSE2__) && !defined(PTXC_PORTABLE_SCAN)
    return (uint32_t)__builtin_ctz((uint32_t)_mm_movemask_epi8((__m128i)matches) |
                                   1U << CHUNK_SIZE);
#elif defined(__ARM_NEON) && !defined(PTXC_PORTABLE_SCAN)
    uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_s8((int8x16_t)matches), 4);
    return trailing_zeros(vget_lane_u64(vreinterpret_u64_u8(nibbles), 0)) / 4;
#else
    uint32_t lane = 0;
    while (lane < CHUNK_SIZE && !matches[lane])
        lane++;
    return lane;
#endif
}

static inline uint32_t first_mismatch(Matches matches)
{
#if defined(__SSE2__) && !defined(PTXC_PORTABLE_SCAN)
    return (uint32_t)__builtin_ctz((uint32_t)_mm_movemask_epi8((__m128i)matches) + 1);
#else
    return first_match(~matches);
#endif
}

/* A bit for each lane, the first lowest. */
static inline uint32_t match_bits(Matches matches)
{
#if defined(__SSE2__) && !defined(PTXC_PORTABLE_SCAN)
    return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
    /* A product gathers one bit of each byte in its top byte. */
    uint64_t gather = UINT64_C(0x0102040810204080), ones = UINT64_C(0x0101010101010101);
    const char *lanes = (const char *)&matches;
    return (uint32_t)((little_endian_64(lanes) & ones) * gather >> 56 |
                      (little_endian_64(lanes + 8) & ones) * gather >> 56 << 8);
#endif
}

/* Moving the range to the bottom of the signed numbers lets one comparison test it. */
static inline Matches in_range(Chunk chunk, uint8_t lowest, uint8_t highest)
{
    return (Matches)(chunk + (uint8_t)(128 - lowest)) < (signed char)(highest - lowest - 127);
}

/* The end of a run of the characters that names are made of: letters, digits and -$._ */
static inline const char *scan_name(const char *at)
{
    for (;; at += CHUNK_SIZE) {
        Chunk chunk = load_chunk(at);
        Matches is_part = in_range(chunk | 0x20, 'a', 'z') | in_range(chunk, '-', '9') |
                          (chunk == '$') | (chunk == '_');
        uint32_t length = first_match(is_part == (chunk == '/'));
        if (length < CHUNK_SIZE)
            return at + length;
    }
}

/* Both must be readable to the end of their last chunk. */
static inline bool texts_equal(const char *a, const char *b, uint32_t length)
{
    for (uint32_t done = 0;; done += CHUNK_SIZE) {
        uint32_t same = first_mismatch((Matches)(load_chunk(a + done) == load_chunk(b + done)));
        if (done + same >= length)
            return true;
        if (same < CHUNK_SIZE)
            return false;
    }
}

#define STARTS_WITH(at, literal) (memcmp(at, "" literal, sizeof(literal) - 1) == 0)

/* What a character can be the first of. */
typedef enum {
    STARTS_NOTHING_COMMON,
    STARTS_WORD,
    STARTS_NUMBER,
    STARTS_GLOBAL,
    STARTS_METADATA,
    STARTS_GROUP,
    STARTS_LOCAL, /* from here on, each surely ends a word or number before it */
    STARTS_MARK,
    STARTS_SPACE, /* from here on, each is blank */
    STARTS_COMMENT,
} Start;

extern const uint8_t STARTS[256];

static inline bool ends_word(char character)
{
    return STARTS[(uint8_t)character] >= STARTS_LOCAL;
}

static inline bool is_blank(char character)
{
    return STARTS[(uint8_t)character] >= STARTS_SPACE;
}

/* Past any spaces and comments, but for a comment that is never closed. */
const char *scan_any_blanks(const char *at, const char *end);

/* A run of digits. The rest holds only if it `is_short`, which is from one to eight of them. */
typedef struct {
    const char *end;
    uint32_t value;
    bool is_short;
} Digits;

Digits scan_any_digits(const char *at);

/* SWAR conversion of up to four digits, which covers most numbers. The mark or space after them
 * differs from a digit in bit 4, so the end is found without a SIMD comparison. The digits are then
 * checked, and combined in pairs and fours, with no loop to mispredict. */
static ALWAYS_INLINE Digits scan_digits(const char *at)
{
    uint64_t text = little_endian_64(at);
    uint32_t end_bit =
        (uint32_t)__builtin_ctzll((~text & UINT64_C(0x1010101000)) | UINT64_C(1) << 44);
    uint32_t digits = ((uint32_t)text ^ 0x30303030) << (36 - end_bit) % 32;
    if (!USUALLY(end_bit <= 36 && ((digits | (digits + 0x76767676)) & 0x80808080) == 0))
        return is_digit(*at) ? scan_any_digits(at) : (Digits){at, 0, false};
    uint32_t pairs = digits * (10 << 8 | 1) >> 8 & 0x00FF00FF;
    return (Digits){at + end_bit / 8, pairs * (100 << 16 | 1) >> 16, true};
}

/* The end of the comment that starts at `at`; `at` itself if none does; NULL if it has no end. */
const char *scan_comment(const char *at, const char *end);

/* Just past the quote that closes the one at `at`, or NULL if there is none. */
const char *scan_string(const char *at, const char *end, bool *has_backslash);

/* The first of the two marks that is outside strings and comments, or NULL if there is none. */
const char *scan_to_either(const char *at, const char *end, char first, char second);

/* Just past the bracket that closes the one at `at`, or NULL if there is none. */
const char *scan_group(const char *at, const char *end);

/* What is noted of a function's body without parsing it. */
typedef struct {
    Arena *arena;
    const char *origin;
    Indices *mentions; /* gets the offset of each '@' from `origin` */
    uint32_t results;  /* counts the signs '=' */
} BodyNotes;

/* scan_group for a body. */
const char *scan_body(const char *at, const char *end, BodyNotes *notes);

#endif
