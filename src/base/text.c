#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

/* A branch on the length would often be mispredicted, so leading zeros are written over instead. */
char *write_decimal(char *to, uint64_t number)
{
    uint32_t low = (uint32_t)number;
    if (number >= 10000) {
        low = (uint32_t)(number % 10000);
        to = write_decimal(to, number / 10000);
    }
    uint32_t tens = low / 10, hundreds = low / 100, thousands = low / 1000;
    *to = (char)('0' + thousands);
    to += number >= 1000;
    *to = (char)('0' + hundreds - 10 * thousands);
    to += number >= 100;
    *to = (char)('0' + tens - 10 * hundreds);
    to += number >= 10;
    *to = (char)('0' + low - 10 * tens);
    return to + 1;
}

void text_add_unsigned(Text *text, uint64_t number)
{
    text_commit(text, write_decimal(text_reserve(text, LONGEST_DECIMAL), number));
}

void text_add_signed(Text *text, int64_t number)
{
    char *at = text_reserve(text, 1 + LONGEST_DECIMAL);
    *at = '-';
    at += number < 0;
    text_commit(text, write_decimal(at, number < 0 ? 0 - (uint64_t)number : (uint64_t)number));
}

void text_add_hex(Text *text, uint64_t number, uint32_t digits)
{
    char *at = text_reserve(text, digits);
    for (uint32_t place = digits; place-- > 0; number >>= 4)
        at[place] = "0123456789ABCDEF"[number & 15];
    text_commit(text, at + digits);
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
