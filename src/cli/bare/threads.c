/* Threads that return nothing, and the number of processors. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/bare/kernel.h"

enum { PAGE_BYTES = 4096, GUARD_BYTES = 64 << 10 };

/* It lies at the top of the thread's own stack. */
typedef struct {
    _Alignas(16) int identity;
    long memory;
    size_t size;
} Thread;

/* The only attribute is the size of the stack. */
int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size)
{
    memcpy(attributes, &size, sizeof size);
    return 0;
}

int pthread_attr_init(pthread_attr_t *attributes)
{
    return pthread_attr_setstacksize(attributes, 1 << 20);
}

int pthread_attr_destroy(pthread_attr_t *attributes)
{
    (void)attributes;
    return 0;
}

int pthread_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    enum {
        SHARED = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM,
        WATCHED = CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID,
    };
    size_t size;
    memcpy(&size, attributes, sizeof size);
    size += GUARD_BYTES;
    long memory = KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (memory < 0)
        return EAGAIN;
    Thread *thread = (Thread *)(memory + size) - 1;
    *thread = (Thread){.memory = memory, .size = size};
    *handle = (pthread_t)thread;
    if (KERNEL(mprotect, memory, GUARD_BYTES, PROT_NONE) == 0 &&
        kernel_start_thread(SHARED | WATCHED, thread, &thread->identity, run, argument) > 0)
        return 0;
    KERNEL(munmap, memory, size);
    return EAGAIN;
}

int pthread_join(pthread_t handle, void **result)
{
    (void)result;
    Thread *thread = (Thread *)handle;
    for (int identity; (identity = __atomic_load_n(&thread->identity, __ATOMIC_ACQUIRE));)
        KERNEL(futex, &thread->identity, FUTEX_WAIT, identity);
    KERNEL(munmap, thread->memory, thread->size);
    return 0;
}

/* Those that this process may run on. */
static long count_processors(void)
{
    unsigned char allowed[1024];
    long count = 0;
    for (long size = KERNEL(sched_getaffinity, 0, sizeof allowed, allowed); size > 0; size--)
        count += __builtin_popcount(allowed[size - 1]);
    return count;
}

long sysconf(int name)
{
    if (name == _SC_PAGESIZE)
        return PAGE_BYTES;
    return name == _SC_NPROCESSORS_ONLN ? count_processors() : -1;
}
