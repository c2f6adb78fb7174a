#include "cli/report.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ColorChoice color_choice;

void report_choose_color(ColorChoice choice)
{
    color_choice = choice;
}

bool uses_color(void)
{
    if (color_choice != COLOR_AUTO)
        return color_choice == COLOR_ALWAYS;
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void report_text(const char *text)
{
    for (ssize_t written = 0; *text && written >= 0; text += written > 0 ? written : 0)
        written = write(STDERR_FILENO, text, strlen(text));
}

/* The handler is reset on entry, so the signal now ends the process, as a shell expects. */
static void on_interrupt(int number)
{
    report_text("ptxc: interrupted\n");
    raise(number);
}

static void on_lost_page(int number)
{
    (void)number;
    report_text("ptxc: error: an input was cut short while it was being read\n");
    _exit(EXIT_BAD_INPUT);
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler,
                               .sa_flags = handler == SIG_IGN ? 0 : SA_RESETHAND};
    struct sigaction inherited;
    if (sigaction(number, &action, &inherited) == 0 && inherited.sa_handler == SIG_IGN)
        sigaction(number, &inherited, NULL);
}

void report_signals(void)
{
    handle(SIGINT, on_interrupt);
    handle(SIGBUS, on_lost_page);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

typedef struct {
    const char *name;
    const char *color;
} Severity;

static const Severity WARNING = {"warning", "\033[35m"}, ERROR = {"error", "\033[31m"};

static void report(Severity severity, const char *format, va_list arguments)
{
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7F')
            *at = '?';
    char line[sizeof message + 64];
    if (uses_color())
        snprintf(line, sizeof line, "\033[1m%s: %s%s: \033[39m%s\033[0m\n", PROGRAM, severity.color,
                 severity.name, message);
    else
        snprintf(line, sizeof line, "%s: %s: %s\n", PROGRAM, severity.name, message);
    report_text(line);
}

void report_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(WARNING, format, arguments);
    va_end(arguments);
}

void report_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(ERROR, format, arguments);
    va_end(arguments);
}

void die(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(ERROR, format, arguments);
    va_end(arguments);
    exit(status);
}

void die_of_file(const char *verb, const char *path)
{
    die(EXIT_BAD_INPUT, "cannot %s '%.1024s': %s", verb, path, strerror(errno));
}

void require_success(const ptxc_job *job, ptxc_status status)
{
    if (status == PTXC_OK)
        return;
    const ptxc_diagnostic *diagnostic;
    for (size_t index = 0; (diagnostic = ptxc_get_diagnostic(job, index)); index++)
        report_text(uses_color() ? diagnostic->colored_text : diagnostic->text);
    exit(status == PTXC_BAD_OPTION ? EXIT_BAD_COMMAND : EXIT_BAD_INPUT);
}

void *require_memory(void *memory)
{
    if (!memory)
        die(EXIT_BAD_INPUT, "out of memory");
    return memory;
}

/* A usual command line needs no malloc, whose first call costs musl several system calls. */
void *allocate(size_t size)
{
    static max_align_t first[4096 / sizeof(max_align_t)];
    static size_t used;
    size_t count = size / sizeof *first + 1;
    if (count > sizeof first / sizeof *first - used)
        return require_memory(malloc(size));
    used += count;
    return &first[used - count];
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *string = allocate(size);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}
