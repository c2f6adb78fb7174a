/* Looks at text sixteen bytes at a time. It relies on the padding that follows a source. */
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

static inline bool none_match(Matches matches)
{
#if defined(__SSE2__) && !defined(PTXC_PORTABLE_SCAN)
    return _mm_movemask_epi8((__m128i)matches) == 0;
#else
    return first_match(matches) == CHUNK_SIZE;
#endif
}

/* Moving the range to the bottom of the signed numbers lets one comparison test it. */
static inline Matches in_range(Chunk chunk, uint8_t lowest, uint8_t highest)
{
    return (Matches)(chunk + (uint8_t)(128 - lowest)) < (signed char)(highest - lowest - 127);
}

static inline Matches out_of_range(Chunk chunk, uint8_t lowest, uint8_t highest)
{
    return (Matches)(chunk + (uint8_t)(128 - lowest)) > (signed char)(highest - lowest - 128);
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

/* A run of digits. `value` holds only if it `is_short`, which is from one to eight of them. */
typedef struct {
    const char *end;
    uint32_t value;
    bool is_short;
} Digits;

/* They are joined in pairs, fours and eights, with no loop to mispredict. */
static inline uint32_t join_digits(const char *at, uint32_t length)
{
    uint64_t digits = little_endian_64(at) << (0 - 8 * length) % 64 & UINT64_C(0x0F0F0F0F0F0F0F0F);
    uint64_t pairs = digits * (10 << 8 | 1) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    uint64_t fours = pairs * (100 << 16 | 1) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(fours * (UINT64_C(10000) << 32 | 1) >> 32);
}

/* Most numbers have at most four digits, which take half the work. */
static ALWAYS_INLINE Digits scan_digits(const char *at)
{
    uint32_t length = first_match(out_of_range(load_chunk(at), '0', '9'));
    if (USUALLY(length - 1 < 4)) {
        uint32_t digits = (uint32_t)little_endian_32(at) << (0 - 8 * length) % 32 & 0x0F0F0F0F;
        uint32_t pairs = digits * (10 << 8 | 1) >> 8 & 0x00FF00FF;
        return (Digits){at + length, pairs * (100 << 16 | 1) >> 16, true};
    }
    return (Digits){at + length, join_digits(at, length), length - 1 < 8};
}

/* The end of the comment that starts at `at`; `at` itself if none does; NULL if it has no end. */
const char *scan_comment(const char *at, const char *end);

/* Just past the quote that closes the one at `at`, or NULL if there is none. */
const char *scan_string(const char *at, const char *end, bool *has_backslash);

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
