/* The command line. */
#ifndef PTXC_CLI_OPTIONS_H
#define PTXC_CLI_OPTIONS_H

#include "cli/input.h"

typedef enum { COMPILE, CHECK, EXPLAIN, PRINT_SPEC, PRINT_HELP, PRINT_VERSION } Task;

typedef struct {
    Task task;
    Inputs inputs; /* with room for one more, which is libdevice's */
    const char *output;
    const char *dependency_file; /* NULL for none */
    const char *dependency_target;
    bool has_phony_rules;
    const char *operation; /* for EXPLAIN */
    const char *type;
} Command;

/* Sets the options that are the library's on `job`. Exits on a bad command line. */
Command parse_command(ptxc_job *job, int count, char **words);

#endif
