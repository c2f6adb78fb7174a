/* A byte below COPY stands for itself. ESCAPE is followed by any byte. Each of the others gives the
 * length of a run to repeat, and is followed by two bytes that say how far back it starts. */
#include "spec/packing.h"

#include "base/bits.h"
#include "base/name_table.h"

enum { COPY = 128, ESCAPE = 255, SHORTEST = 4, LONGEST = SHORTEST + ESCAPE - COPY - 1 };

typedef struct {
    uint32_t length, distance;
} Run;

/* For each offset, the last one before it with the same SHORTEST bytes, plus 1. */
static const uint32_t *link_repeats(Arena *arena, String text)
{
    uint32_t *earlier = NEW(arena, uint32_t, text.length);
    NameTable latest = {0};
    for (uint32_t at = 0; at + SHORTEST <= text.length; at++) {
        uint32_t *slot = name_table_slot(arena, &latest, string_slice(text, at, at + SHORTEST));
        earlier[at] = *slot;
        *slot = at + 1;
    }
    return earlier;
}

static Run longest_run(String text, const uint32_t *earlier, uint32_t at)
{
    Run best = {0};
    uint32_t most = min_u32(LONGEST, text.length - at);
    for (uint32_t link = earlier[at]; link && at - link < UINT16_MAX; link = earlier[link - 1]) {
        Run run = {0, at - link + 1};
        while (run.length < most && text.data[link - 1 + run.length] == text.data[at + run.length])
            run.length++;
        best = run.length > best.length ? run : best;
    }
    return best;
}

void pack_text(Text *packed, String text)
{
    const uint32_t *earlier = link_repeats(packed->arena, text);
    for (uint32_t at = 0; at < text.length;) {
        Run run = longest_run(text, earlier, at);
        if (run.length) {
            text_add_char(packed, (char)(COPY + run.length - SHORTEST));
            text_add_char(packed, (char)(run.distance & UINT8_MAX));
            text_add_char(packed, (char)(run.distance >> 8));
            at += run.length;
            continue;
        }
        if ((uint8_t)text.data[at] >= COPY)
            text_add_char(packed, (char)ESCAPE);
        text_add_char(packed, text.data[at++]);
    }
}

void unpack_text(Text *text, String packed)
{
    const uint8_t *at = (const uint8_t *)packed.data, *end = at + packed.length;
    while (at < end) {
        uint32_t code = *at++;
        if (code < COPY || code == ESCAPE) {
            text_add_char(text, (char)(code == ESCAPE ? *at++ : code));
            continue;
        }
        uint32_t distance = at[0] | (uint32_t)at[1] << 8;
        at += 2;
        uint32_t length = code - COPY + SHORTEST;
        char *to = text_reserve(text, length);
        for (const char *from = to - distance; length > 0; length--)
            *to++ = *from++;
        text_commit(text, to);
    }
}
