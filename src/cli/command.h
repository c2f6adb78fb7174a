/* Carries out a command line: files in, libptxc, files out. */
#ifndef PTXC_CLI_COMMAND_H
#define PTXC_CLI_COMMAND_H

#include "cli/options.h"

/* For a process that compiles once. */
ptxc_job *create_job(void);

/* Exits on failure. */
void run_command(ptxc_job *job, Command *command);

#endif
