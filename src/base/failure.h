/* Fatal errors. Each records one message and one position, and unwinds with longjmp. */
#ifndef PTXC_BASE_FAILURE_H
#define PTXC_BASE_FAILURE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

/* A source location, as a byte offset. Each file has its own range of them; see base/source.h. */
typedef uint32_t Position;
enum { NO_POSITION = 0 };

typedef enum { FAILED_INPUT, FAILED_OPTION, FAILED_MEMORY, FAILED_STACK } FailureKind;

/* Each thread has its own. Whoever calls setjmp on it frees the arenas, which is all the
 * clean-up there is. */
typedef struct {
    jmp_buf boundary;
    bool is_on_host_stack; /* which may be small */
    FailureKind kind;
    Position position;
    char message[768];
} Failure;

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

_Noreturn void fail(Failure *failure, Position position, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void fail_option(Failure *failure, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void fail_memory(Failure *failure);

/* On the host's stack, unwinds so that the work starts again on one of ptxc's own. */
void require_own_stack(Failure *failure);

/* Recursion follows the nesting of the input, and so much of that fits a stack of 64 KiB. */
enum { SHALLOW_NESTING = 32 };

static inline void note_nesting(Failure *failure, uint32_t depth)
{
    if (depth > SHALLOW_NESTING)
        require_own_stack(failure);
}

/* Ends this thread's work with what another thread's failure says. */
_Noreturn void fail_like(Failure *failure, const Failure *other);

#endif
