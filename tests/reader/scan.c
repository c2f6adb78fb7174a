/* Prints what the scanners find from each byte of standard input, as offsets; -1 for nothing. */
#include <stdio.h>

#include "base/source.h"
#include "read/text/scan.h"

enum { LONGEST = 1 << 16 };

static long offset(const char *text, const char *at)
{
    return at ? at - text : -1;
}

int main(void)
{
    static char text[LONGEST + SOURCE_PADDING];
    const char *end = text + fread(text, 1, LONGEST, stdin);
    Arena arena = {.pool = chunk_pool_create()};
    for (const char *at = text; at < end; at++) {
        Digits digits = scan_digits(at);
        printf("%ld %ld", offset(text, scan_name(at)), digits.is_short ? (long)digits.value : -1);
        if (digits.is_short)
            printf(" %ld", offset(text, digits.end));
        if (*at == '{') {
            Indices mentions = {0};
            BodyNotes notes = {&arena, text, &mentions, 0};
            long body_end = offset(text, scan_body(at, end, &notes));
            printf(" %ld %ld %u %u", offset(text, scan_group(at, end)), body_end, notes.results,
                   mentions.count);
        }
        putchar('\n');
    }
    chunk_pool_destroy(arena.pool);
    return 0;
}
