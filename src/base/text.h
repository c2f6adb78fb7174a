/* A buffer that output is appended to. */
#ifndef PTXC_BASE_TEXT_H
#define PTXC_BASE_TEXT_H

#include "base/array.h"
#include "base/bits.h"

/* Ready for use once `arena` is set and the rest is zero. */
typedef struct {
    Arena *arena;
    ARRAY(char) bytes;
} Text;

/* Room for `size` more bytes. The caller fills some and passes their end to text_commit. */
static inline char *text_reserve(Text *text, size_t size)
{
    RESERVE(text->arena, text->bytes, size + 1);
    return text->bytes.items + text->bytes.count;
}

static inline void text_commit(Text *text, const char *end)
{
    text->bytes.count = (uint32_t)(end - text->bytes.items);
}

static inline void text_add(Text *text, String string)
{
    if (string.length)
        memcpy(text_reserve(text, string.length), string.data, string.length);
    text->bytes.count += string.length;
}

static inline void text_add_char(Text *text, char character)
{
    PUSH(text->arena, text->bytes, character);
}

/* For a caller that has reserved room, and keeps the end of the text itself. */
static inline char *write_string(char *to, String string)
{
    return (char *)memcpy(to, string.data, string.length) + string.length;
}

#define WRITE_LITERAL(to, literal) write_string(to, STRING(literal))
#define TEXT_ADD(text, literal) text_add(text, STRING(literal))

static inline String text_string(const Text *text)
{
    return (String){text->bytes.items ? text->bytes.items : "", text->bytes.count};
}

enum { LONGEST_DECIMAL = 20 };

/* A digit in each byte, the first in the lowest. All four are worked out at once. */
static inline uint32_t four_digits(uint32_t number)
{
    uint32_t hundreds = number * 5243 >> 19;
    uint32_t pairs = hundreds | (number - hundreds * 100) << 16;
    uint32_t tens = pairs * 103 >> 10 & 0x000F000F;
    return tens | (pairs - tens * 10) << 8;
}

static inline void store_digits(char *to, uint32_t digits)
{
    digits |= 0x30303030;
    to[0] = (char)digits;
    to[1] = (char)(digits >> 8);
    to[2] = (char)(digits >> 16);
    to[3] = (char)(digits >> 24);
}

char *write_long_decimal(char *to, uint64_t number);

/* Needs room for the digits, and for four at least. Returns their end.
 * A branch on their number would often be mispredicted. */
static inline char *write_decimal(char *to, uint64_t number)
{
    if (number >= 10000)
        return write_long_decimal(to, number);
    uint32_t digits = four_digits((uint32_t)number);
    uint32_t zeros = trailing_zeros(digits | 1 << 24) / 8;
    store_digits(to, digits >> 8 * zeros);
    return to + 4 - zeros;
}

void text_add_unsigned(Text *text, uint64_t number);
void text_add_signed(Text *text, int64_t number);

/* Exactly `digits` digits, in upper case. */
void text_add_hex(Text *text, uint64_t number, uint32_t digits);

/* For reports and other cold paths. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

#endif
