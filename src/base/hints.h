/* Inlining and branch hints for the hot paths. */
#ifndef PTXC_BASE_HINTS_H
#define PTXC_BASE_HINTS_H

/* A step that runs for each token or instruction, whose state should stay in registers. */
#define ALWAYS_INLINE __attribute__((always_inline)) inline

/* A slow path, kept out of line so that the fast path saves no registers. */
#define OUT_OF_LINE __attribute__((noinline))

/* The same, for one so rare that its callers are laid out as if it never ran. */
#define COLD __attribute__((cold, noinline))

/* A condition that holds on the path that should run straight through. */
#define USUALLY(condition) __builtin_expect(!!(condition), 1)

#endif
