/* A heap sort, which needs no memory and has no slow case. */
#include <stdlib.h>

typedef struct {
    char *items;
    size_t size;
    int (*compare)(const void *, const void *);
} Sort;

static char *item(const Sort *sort, size_t index)
{
    return sort->items + index * sort->size;
}

static void swap(const Sort *sort, size_t left, size_t right)
{
    char *a = item(sort, left), *b = item(sort, right);
    size_t index = 0;
    for (long kept; index + sizeof kept <= sort->size; index += sizeof kept) {
        __builtin_memcpy(&kept, a + index, sizeof kept);
        __builtin_memcpy(a + index, b + index, sizeof kept);
        __builtin_memcpy(b + index, &kept, sizeof kept);
    }
    for (; index < sort->size; index++) {
        char kept = a[index];
        a[index] = b[index];
        b[index] = kept;
    }
}

static void sink(const Sort *sort, size_t parent, size_t count)
{
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        child += child + 1 < count && sort->compare(item(sort, child), item(sort, child + 1)) < 0;
        if (sort->compare(item(sort, parent), item(sort, child)) >= 0)
            return;
        swap(sort, parent, child);
    }
}

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    Sort sort = {items, size, compare};
    for (size_t parent = count / 2; parent > 0; parent--)
        sink(&sort, parent - 1, count);
    for (; count > 1; count--) {
        swap(&sort, 0, count - 1);
        sink(&sort, 0, count - 1);
    }
}
