/* Sets malloc up for a process that lives a few milliseconds. */
#ifndef PTXC_CLI_HEAP_H
#define PTXC_CLI_HEAP_H

void prepare_heap(void);

#endif
