/* malloc for a program that asks for few blocks, most of them large, and ends soon. Fresh memory is
 * cut from one region after another; freed blocks wait in a list by address, joined where they
 * touch, and the first that fits is used again. */
#include "cli/heap.h"

#include <linux/mman.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "cli/bare/kernel.h"

typedef struct Block {
    size_t size; /* with this header */
    struct Block *next;
} Block;

enum {
    HUGE_PAGE = 2 << 20,
    /* The first region is static. Few compiles outgrow the second, so few ask for the addresses of
     * a large one, in which a freed block can serve again without being cleared by the system. */
    FIRST_REGION = 1 << 20,
    SECOND_REGION = 16 << 20,
    REGION = 256 << 20,
    /* A block this large has a mapping of its own, which goes back to the system. */
    LARGE_BLOCK = REGION / 2,
};

static struct {
    atomic_flag lock;
    bool has_mapped;
    char *next, *end;
    Block *freed;
    Block first_region[FIRST_REGION / sizeof(Block)];
} heap;

static void lock(void)
{
    while (atomic_flag_test_and_set_explicit(&heap.lock, memory_order_acquire))
        KERNEL(sched_yield, 0);
}

static void unlock(void)
{
    atomic_flag_clear_explicit(&heap.lock, memory_order_release);
}

/* One huge page costs only as much as 70 to 150 faults on small ones, by the machine. */
static char *map_memory(size_t size)
{
    long memory = KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (memory < 0)
        return NULL;
    KERNEL(madvise, memory, size, MADV_HUGEPAGE);
    return (char *)memory;
}

/* Under a limit on memory, a smaller region may still be had. */
static bool start_region(size_t needed)
{
    size_t least = needed + HUGE_PAGE;
    size_t size = heap.has_mapped || least > SECOND_REGION ? REGION : SECOND_REGION;
    char *region;
    while (!(region = map_memory(size))) {
        if (size == least)
            return false;
        size = size / 2 > least ? size / 2 : least;
    }
    heap.has_mapped = true;
    heap.next = region + -(uintptr_t)region % HUGE_PAGE;
    heap.end = region + size;
    return true;
}

static Block *cut_fresh(size_t size)
{
    if (!heap.next) {
        heap.next = (char *)heap.first_region;
        heap.end = heap.next + FIRST_REGION;
    }
    if (size > (size_t)(heap.end - heap.next) && !start_region(size))
        return NULL;
    heap.next += size;
    return (Block *)(heap.next - size);
}

static Block *end_of(Block *block)
{
    return block + block->size / sizeof *block;
}

static Block *cut(size_t size)
{
    for (Block **link = &heap.freed, *block; (block = *link); link = &block->next) {
        if (block->size < size)
            continue;
        *link = block->next;
        if (block->size > size) {
            Block *rest = *link = block + size / sizeof *block;
            *rest = (Block){block->size - size, block->next};
        }
        return block;
    }
    return cut_fresh(size);
}

static void give_back(Block *block)
{
    Block **link = &heap.freed;
    while (*link && end_of(*link) < block)
        link = &(*link)->next;
    block->next = *link;
    if (*link && end_of(*link) == block) {
        (*link)->size += block->size;
        block = *link;
    }
    *link = block;
    if (end_of(block) == block->next)
        *block = (Block){block->size + block->next->size, block->next->next};
    if ((char *)end_of(block) == heap.next) {
        heap.next = (char *)block;
        *link = block->next;
    }
}

static size_t with_header(size_t size)
{
    return (size + 2 * sizeof(Block) - 1) & -sizeof(Block);
}

void *malloc(size_t size)
{
    if (size > PTRDIFF_MAX)
        return NULL;
    size = with_header(size);
    lock();
    Block *block = size >= LARGE_BLOCK ? (Block *)map_memory(size) : cut(size);
    unlock();
    if (!block)
        return NULL;
    block->size = size;
    return block + 1;
}

void free(void *memory)
{
    if (!memory)
        return;
    Block *block = (Block *)memory - 1;
    if (block->size >= LARGE_BLOCK) {
        KERNEL(munmap, block, block->size);
        return;
    }
    lock();
    give_back(block);
    unlock();
}

void *calloc(size_t count, size_t size)
{
    void *memory = __builtin_mul_overflow(count, size, &size) ? NULL : malloc(size);
    return memory ? memset(memory, 0, size) : NULL;
}

/* With no copy, so that a long input from a pipe is never held twice. */
static void *grow_mapping(Block *block, size_t size)
{
    long memory = KERNEL(mremap, block, block->size, size, MREMAP_MAYMOVE);
    if (memory < 0)
        return NULL;
    block = (Block *)memory;
    block->size = size;
    return block + 1;
}

void *realloc(void *memory, size_t size)
{
    if (!memory || size > PTRDIFF_MAX)
        return malloc(size);
    Block *block = (Block *)memory - 1;
    size_t held = block->size - sizeof *block;
    if (block->size >= LARGE_BLOCK && size > held)
        return grow_mapping(block, with_header(size));
    void *moved = malloc(size);
    if (!moved)
        return NULL;
    memcpy(moved, memory, held < size ? held : size);
    free(memory);
    return moved;
}

void use_huge_pages(void)
{
    start_region(0);
}
