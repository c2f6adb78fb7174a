#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static const char DIGIT_PAIRS[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

char *write_decimal(char *to, uint64_t number)
{
    char *end = to + 1 + (number >= 10) + (number >= 100) + (number >= 1000);
    for (uint64_t rest = number / 10000; rest; rest /= 10)
        end++;
    char *at = end;
    for (; number >= 100; number /= 100)
        memcpy(at -= 2, DIGIT_PAIRS + number % 100 * 2, 2);
    if (number >= 10)
        memcpy(to, DIGIT_PAIRS + number * 2, 2);
    else
        *to = (char)('0' + number);
    return end;
}

void text_add_unsigned(Text *text, uint64_t number)
{
    text_commit(text, write_decimal(text_reserve(text, LONGEST_DECIMAL), number));
}

void text_add_signed(Text *text, int64_t number)
{
    if (number < 0)
        text_add_char(text, '-');
    text_add_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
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
