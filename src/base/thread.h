/* Threads with a stack that holds the deepest nesting that base/limits.h allows. */
#ifndef PTXC_BASE_THREAD_H
#define PTXC_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

typedef pthread_t Thread;

/* False if the system has no thread to give. */
bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument);

void thread_join(Thread thread);

#endif
