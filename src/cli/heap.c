#include "cli/heap.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)

#include <malloc.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, HEAP_BYTES = 256 << 20, PAST_FIRST_HEAP = 256 << 10, HEADERS = 64 };

/* Page faults would be a quarter of a large compile's time, and one huge page costs only as much as
 * 70 to 150 of them. So the heap grows once, by far more than a usual compile needs, and blocks
 * that are never touched fill it to its first huge page. Whatever fails here, malloc works. */
void use_huge_pages(void)
{
    if (!mallopt(M_MMAP_THRESHOLD, HEAP_BYTES / 8) || !mallopt(M_TOP_PAD, HEAP_BYTES))
        return;
    mallopt(M_TRIM_THRESHOLD, HEAP_BYTES * 2);
    static char *volatile fillers[2];
    fillers[0] = malloc(PAST_FIRST_HEAP);
    mallopt(M_TOP_PAD, PAST_FIRST_HEAP);
    if (!fillers[0])
        return;
    char *next = fillers[0] + PAST_FIRST_HEAP + HEADERS;
    size_t gap = HUGE_PAGE - (uintptr_t)next % HUGE_PAGE;
    if (madvise(next + gap, HEAP_BYTES - HUGE_PAGE * 2, MADV_HUGEPAGE) == 0)
        fillers[1] = malloc(gap);
}

#else

void use_huge_pages(void)
{
}

#endif
