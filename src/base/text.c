#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

char *write_long_decimal(char *to, uint64_t number)
{
    to = write_decimal(to, number / 10000);
    store_digits(to, four_digits((uint32_t)(number % 10000)));
    return to + 4;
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
