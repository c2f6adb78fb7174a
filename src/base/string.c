#include "base/string.h"

#include "base/bits.h"

/* The two products are independent, so they run in parallel. */
static inline uint64_t mix(uint64_t hash, uint64_t first, uint64_t second)
{
    uint64_t low = (hash ^ first) * UINT64_C(0x9E3779B97F4A7C15);
    uint64_t high = (second ^ second >> 32) * UINT64_C(0xC2B2AE3D27D4EB4F);
    return (low ^ low >> 32) + high;
}

/* The last load overlaps the one before, so that no tail loop is needed. */
uint32_t string_hash(String string)
{
    const char *at = string.data;
    uint32_t length = string.length;
    uint64_t hash = length, first = 0, second = 0;
    if (length >= 8) {
        const char *last = at + length - 8;
        for (; last - at > 8; at += 16)
            hash = mix(hash, little_endian_64(at), little_endian_64(at + 8));
        first = little_endian_64(at < last ? at : last);
        second = little_endian_64(last);
    } else if (length >= 4) {
        first = little_endian_32(at) << 8;
        second = little_endian_32(at + length - 4);
    } else if (length > 0) {
        first = (uint32_t)((uint8_t)at[0] << 8 | (uint8_t)at[length / 2] << 16) |
                (uint32_t)(uint8_t)at[length - 1] << 24;
    }
    hash = mix(hash, first, second);
    return (uint32_t)((hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93) >> 32);
}

enum { LONGEST_COMPARED = 96 };

static uint32_t edit_distance(String a, String b)
{
    uint32_t width = min_u32(b.length, LONGEST_COMPARED);
    uint32_t row[LONGEST_COMPARED + 1];
    for (uint32_t j = 0; j <= width; j++)
        row[j] = j;
    for (uint32_t i = 0; i < min_u32(a.length, LONGEST_COMPARED); i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 0; j < width; j++) {
            uint32_t replaced = diagonal + (a.data[i] != b.data[j]);
            diagonal = row[j + 1];
            row[j + 1] = min_u32(replaced, min_u32(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

void nearest_offer(Nearest *nearest, String candidate)
{
    uint32_t distance = edit_distance(nearest->word, candidate);
    if (nearest->best.length == 0 || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

bool string_contains(String string, String part)
{
    if (part.length == 0 || part.length > string.length)
        return part.length == 0;
    const char *end = string.data + (string.length - part.length) + 1;
    for (const char *at = string.data; (at = memchr(at, part.data[0], (size_t)(end - at))); at++)
        if (bytes_equal(at, part.data, part.length))
            return true;
    return false;
}

String string_take_item(String *list, char separator)
{
    const char *end = list->length ? memchr(list->data, separator, list->length) : NULL;
    uint32_t length = end ? (uint32_t)(end - list->data) : list->length;
    String item = string_slice(*list, 0, length);
    *list = string_slice(*list, min_u32(length + 1, list->length), list->length);
    return item;
}
