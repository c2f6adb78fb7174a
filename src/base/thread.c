#include "base/thread.h"

/* Ten times what that nesting takes, as sanitisers need more. Many stacks of the usual 8 MiB would
 * use up a limited address space. */
enum { STACK_BYTES = 2 << 20 };

bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void thread_join(Thread thread)
{
    pthread_join(thread, NULL);
}
