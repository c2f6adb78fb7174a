#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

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

OUT_OF_LINE static char *write_long_decimal(char *to, uint64_t number)
{
    to = write_decimal(to, number / 10000);
    store_digits(to, four_digits((uint32_t)(number % 10000)));
    return to + 4;
}

/* A branch on the number of digits would often be mispredicted. */
OUT_OF_LINE char *write_decimal(char *to, uint64_t number)
{
    if (number >= 10000)
        return write_long_decimal(to, number);
    uint32_t digits = four_digits((uint32_t)number);
    uint32_t zeros = trailing_zeros(digits | 1 << 24) / 8;
    store_digits(to, digits >> 8 * zeros);
    return to + 4 - zeros;
}

char *write_signed(char *to, int64_t number)
{
    *to = '-';
    return write_decimal(to + (number < 0), number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

char *write_hex(char *to, uint64_t number, uint32_t digits)
{
    for (uint32_t place = digits; place-- > 0; number >>= 4)
        to[place] = "0123456789ABCDEF"[number & 15];
    return to + digits;
}

void text_add_unsigned(Text *text, uint64_t number)
{
    text_commit(text, write_decimal(text_reserve(text, LONGEST_DECIMAL), number));
}

void text_add_signed(Text *text, int64_t number)
{
    text_commit(text, write_signed(text_reserve(text, 1 + LONGEST_DECIMAL), number));
}

void text_add_hex(Text *text, uint64_t number, uint32_t digits)
{
    text_commit(text, write_hex(text_reserve(text, digits), number, digits));
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *at = text_reserve(text, length + 1);
    va_start(arguments, format);
    vsnprintf(at, length + 1, format, arguments);
    va_end(arguments);
    text_commit(text, at + length);
}
