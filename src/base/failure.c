#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Noreturn void unwind(Failure *failure, FailureKind kind, Position position)
{
    failure->kind = kind;
    failure->position = position;
    longjmp(failure->boundary, 1);
}

void fail(Failure *failure, Position position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    unwind(failure, FAILED_INPUT, position);
}

void fail_option(Failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    unwind(failure, FAILED_OPTION, NO_POSITION);
}

void fail_memory(Failure *failure)
{
    snprintf(failure->message, sizeof failure->message, "out of memory");
    unwind(failure, FAILED_MEMORY, NO_POSITION);
}

void require_own_stack(Failure *failure)
{
    if (failure->is_on_host_stack)
        unwind(failure, FAILED_STACK, NO_POSITION);
}

void fail_like(Failure *failure, const Failure *other)
{
    memcpy(failure->message, other->message, sizeof failure->message);
    unwind(failure, other->kind, other->position);
}
