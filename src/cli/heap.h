/* Sets malloc up for a process that lives a few milliseconds. */
#ifndef PTXC_CLI_HEAP_H
#define PTXC_CLI_HEAP_H

#include <stddef.h>

/* Called for each input as it is read, with its size. */
void prepare_heap(size_t input_bytes);

#endif
