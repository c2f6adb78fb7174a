#include "base/string.h"

#include "base/bits.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

uint32_t string_hash(String string)
{
    const char *at = string.data;
    uint32_t left = string.length;
    uint64_t hash = left;
    for (; left > 8; left -= 8, at += 8)
        hash = mix(hash, little_endian_64(at));
    /* The two reads of the tail overlap where it is short. */
    uint64_t tail = 0;
    if (left >= 4)
        tail = little_endian_32(at) | little_endian_32(at + left - 4) << 32;
    else if (left > 0)
        tail = (uint32_t)((uint8_t)at[0] << 8 | (uint8_t)at[left / 2] << 16) |
               (uint32_t)(uint8_t)at[left - 1] << 24;
    return (uint32_t)mix(mix(hash, tail), 0);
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
