/* Linux's own interface, on which the rest of this folder stands. */
#ifndef PTXC_CLI_BARE_KERNEL_H
#define PTXC_CLI_BARE_KERNEL_H

#include <sys/syscall.h>

/* These three are in x86_64.S. A failed call returns an error's number, negated. */
long kernel_call(long number, long a, long b, long c, long d, long e, long f);

/* The thread runs `run(argument)` on the stack that ends at `stack`, and then ends. The kernel
 * keeps `*identity` other than zero until it has. */
long kernel_start_thread(long flags, void *stack, int *identity, void *(*run)(void *),
                         void *argument);

/* Where a signal handler returns to. */
void kernel_resume(void);

/* What the kernel told the process as it started, such as AT_RANDOM; or 0. */
unsigned long kernel_fact(unsigned long kind);

/* The C library's way to fail: -1, with the number in errno. Only the first thread may ask. */
long with_errno(long result);

#define SYSTEM(...) with_errno(KERNEL(__VA_ARGS__))
#define KERNEL(name, ...) PADDED_CALL(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define PADDED_CALL(number, a, b, c, d, e, f, ...) \
    kernel_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

#endif
