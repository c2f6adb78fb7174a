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

/* Gives the text away. The buffer is then empty, and keeps only the room that was after it. */
static inline String text_take(Text *text)
{
    String taken = text_string(text);
    text->bytes.items += taken.length;
    text->bytes.capacity -= taken.length;
    text->bytes.count = 0;
    return taken;
}

enum { LONGEST_DECIMAL = 20 };

/* Needs room for the digits, and for four at least. Returns their end. */
char *write_decimal(char *to, uint64_t number);

/* The same, with a sign if it is negative. */
char *write_signed(char *to, int64_t number);

/* Exactly `digits` digits, in upper case. */
char *write_hex(char *to, uint64_t number, uint32_t digits);

void text_add_unsigned(Text *text, uint64_t number);
void text_add_signed(Text *text, int64_t number);
void text_add_hex(Text *text, uint64_t number, uint32_t digits);

/* For reports and other cold paths. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

#endif
