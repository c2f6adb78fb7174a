/* Sets malloc up for a process that lives a few milliseconds. */
#ifndef PTXC_CLI_HEAP_H
#define PTXC_CLI_HEAP_H

/* Called at most once, when the input shows that the heap will be large. */
void use_huge_pages(void);

#endif
