#include "cli/heap.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, HEAP_BYTES = 32 << 20 };

/* Page faults would be a quarter of a compile's time, and one huge page costs only as much as
 * thirty of them. So the heap moves to the start of one, and grows once by far more than a usual
 * compile needs. Whatever part of this fails, malloc goes on working. */
void prepare_heap(void)
{
    char *end = sbrk(0);
    size_t gap = HUGE_PAGE - (uintptr_t)end % HUGE_PAGE;
    if (sbrk((intptr_t)gap) != end)
        return;
    mallopt(M_MMAP_THRESHOLD, HEAP_BYTES / 8);
    mallopt(M_TRIM_THRESHOLD, HEAP_BYTES * 2);
    mallopt(M_TOP_PAD, HEAP_BYTES);
    void *volatile first = malloc(HUGE_PAGE / 8);
    madvise(end + gap, HEAP_BYTES, MADV_HUGEPAGE);
    free(first);
}

#else

void prepare_heap(void)
{
}

#endif
