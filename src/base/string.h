/* A string view: bytes that are owned elsewhere. It need not end in a NUL. */
#ifndef PTXC_BASE_STRING_H
#define PTXC_BASE_STRING_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    uint32_t length;
} String;

#define STRING(literal) ((String){"" literal, sizeof(literal) - 1})

/* The arguments of "%.*s", cut to a length that suits a message. */
#define SHOW(string) (int)((string).length < 160 ? (string).length : 160), (string).data

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline uint64_t little_endian_32(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint64_t little_endian_64(const char *text)
{
    return little_endian_32(text) | little_endian_32(text + 4) << 32;
}

static inline String string_from(const char *text)
{
    return (String){text, (uint32_t)strlen(text)};
}

/* memcmp would do, but musl's takes a byte at a time. The last read overlaps the one before. */
static inline bool bytes_equal(const char *a, const char *b, uint32_t length)
{
    if (length < 4)
        return !length ||
               (*a == *b && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
    if (length < 8)
        return little_endian_32(a) == little_endian_32(b) &&
               little_endian_32(a + length - 4) == little_endian_32(b + length - 4);
    for (uint32_t done = 0; done < length - 8; done += 8)
        if (little_endian_64(a + done) != little_endian_64(b + done))
            return false;
    return little_endian_64(a + length - 8) == little_endian_64(b + length - 8);
}

static inline bool string_equal(String a, String b)
{
    return a.length == b.length && bytes_equal(a.data, b.data, a.length);
}

#define STRING_IS(string, literal) string_equal(string, STRING(literal))

static inline String string_slice(String string, uint32_t start, uint32_t end)
{
    return (String){string.data + start, end - start};
}

static inline bool string_starts_with(String string, String prefix)
{
    return string.length >= prefix.length &&
           string_equal(string_slice(string, 0, prefix.length), prefix);
}

bool string_contains(String string, String part);

/* Removes the first item and its separator from the list, and returns the item. */
String string_take_item(String *list, char separator);

/* The same on every machine, since the built-in spec holds hash tables that were built with it. */
uint32_t string_hash(String string);

/* Finds, among the candidates offered to it, the one that a misspelt word most likely meant. */
typedef struct {
    String word;
    String best; /* empty until a candidate is offered */
    uint32_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, String candidate);

#endif
