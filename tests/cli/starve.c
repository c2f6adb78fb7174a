/* Stands in for malloc in a whole program, so that the allocations of libc and libyaml fail too.
 * FIRST_DOOMED and LAST_DOOMED say which do, counting from 1. With neither, the count is printed.
 */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static atomic_long allocations;
static long first_doomed, last_doomed;

static long number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value ? strtol(value, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void)
{
    allocations = 0;
    first_doomed = number_in("FIRST_DOOMED");
    last_doomed = number_in("LAST_DOOMED");
}

__attribute__((destructor)) static void finish(void)
{
    if (!first_doomed)
        fprintf(stderr, "%ld\n", (long)allocations);
}

static bool is_doomed(void)
{
    long number = ++allocations;
    if (number < first_doomed || number > last_doomed)
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return is_doomed() ? NULL : __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    return is_doomed() ? NULL : __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    return is_doomed() ? NULL : __libc_realloc(ptr, size);
}
