/* printf's conversions for strings, characters and integers: %[0][width][.precision][l|ll|z]. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *bytes;
    size_t capacity;
    size_t length; /* may pass the capacity */
    va_list arguments;
} Printer;

typedef struct {
    char padding;
    size_t width;
    size_t precision; /* of a string */
    bool is_long;
} Style;

static void put(Printer *printer, const char *bytes, size_t size)
{
    size_t room = printer->length < printer->capacity ? printer->capacity - printer->length : 0;
    if (room)
        memcpy(printer->bytes + printer->length, bytes, size < room ? size : room);
    printer->length += size;
}

static void put_padded(Printer *printer, Style style, const char *bytes, size_t size)
{
    for (; style.width > size; style.width--)
        put(printer, &style.padding, 1);
    put(printer, bytes, size);
}

static void put_string(Printer *printer, Style style)
{
    const char *text = va_arg(printer->arguments, const char *);
    const char *end = memchr(text, '\0', style.precision);
    put_padded(printer, style, text, end ? (size_t)(end - text) : style.precision);
}

static void put_integer(Printer *printer, Style style, char conversion)
{
    uint64_t number = style.is_long       ? va_arg(printer->arguments, uint64_t)
                      : conversion == 'd' ? (uint64_t)va_arg(printer->arguments, int)
                                          : va_arg(printer->arguments, unsigned);
    bool is_negative = conversion == 'd' && (int64_t)number < 0;
    unsigned base = conversion == 'x' || conversion == 'X' ? 16 : 10;
    const char *alphabet = conversion == 'x' ? "0123456789abcdef" : "0123456789ABCDEF";
    char digits[24], *end = digits + sizeof digits, *start = end;
    for (number = is_negative ? -number : number; number || start == end; number /= base)
        *--start = alphabet[number % base];
    if (is_negative && style.padding == '0') {
        put(printer, "-", 1);
        style.width -= style.width > 0;
    } else if (is_negative) {
        *--start = '-';
    }
    put_padded(printer, style, start, (size_t)(end - start));
}

static size_t read_count(const char **at)
{
    size_t count = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        count = count * 10 + (size_t)(**at - '0');
    return count;
}

/* Takes what follows a percent sign, and returns the rest. */
static const char *convert(Printer *printer, const char *at)
{
    Style style = {.padding = *at == '0' ? '0' : ' ', .precision = SIZE_MAX};
    style.width = read_count(&at);
    if (at[0] == '.' && at[1] == '*') {
        style.precision = (size_t)va_arg(printer->arguments, int);
        at += 2;
    } else if (*at == '.') {
        at++;
        style.precision = read_count(&at);
    }
    for (; *at == 'l' || *at == 'z'; at++)
        style.is_long = true;
    switch (*at) {
    case '%': put(printer, at, 1); break;
    case 'c': put_padded(printer, style, &(char){(char)va_arg(printer->arguments, int)}, 1); break;
    case 's': put_string(printer, style); break;
    case 'd':
    case 'u':
    case 'x':
    case 'X': put_integer(printer, style, *at); break;
    default: __builtin_trap(); /* a test sees to it that the source has no other */
    }
    return at + 1;
}

int vsnprintf(char *bytes, size_t size, const char *format, va_list arguments)
{
    Printer printer = {.bytes = bytes, .capacity = size};
    va_copy(printer.arguments, arguments);
    for (const char *percent; (percent = strchr(format, '%'));) {
        put(&printer, format, (size_t)(percent - format));
        format = convert(&printer, percent + 1);
    }
    put(&printer, format, strlen(format));
    va_end(printer.arguments);
    if (size)
        bytes[printer.length < size ? printer.length : size - 1] = '\0';
    return (int)printer.length;
}

int snprintf(char *bytes, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(bytes, size, format, arguments);
    va_end(arguments);
    return length;
}
