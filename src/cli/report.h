/* How the command ends when something goes wrong. */
#ifndef PTXC_CLI_REPORT_H
#define PTXC_CLI_REPORT_H

#include <ptxc.h>
#include <stdbool.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_COMMAND = 2 };

/* Each program defines it. */
extern const char PROGRAM[];

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

void report_choose_color(ColorChoice choice);
bool uses_color(void);

/* Makes an interrupt say so, and a closed pipe or a limit on file size an ordinary error. */
void report_signals(void);

/* To standard error, as it is. A signal handler may call it. */
void report_text(const char *text);

void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

_Noreturn void die(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* "cannot VERB 'PATH': what errno says" */
_Noreturn void die_of_file(const char *verb, const char *path);

/* Unless `status` is PTXC_OK, prints the job's diagnostics and exits. */
void require_success(const ptxc_job *job, ptxc_status status);

/* Passes on what an allocator returned, unless that is NULL. */
void *require_memory(void *memory);

/* The command frees nothing: it ends soon enough. */
void *allocate(size_t size);
char *format_string(const char *format, ...) __attribute__((format(printf, 1, 2), nonnull(1)));

#endif
