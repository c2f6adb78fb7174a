/* What the compiler's driver would do with a command line. */
#ifndef PTXC_LAUNCH_DRIVER_H
#define PTXC_LAUNCH_DRIVER_H

#include "launch/jobs.h"

/* False if its words alone show that the command compiles nothing for a GPU. */
bool may_have_device_code(Words command);

/* Asks the driver. `*status` is the one that it ended with. */
Jobs list_jobs(Words command, int *status);

/* Warns if this is CUDA for another compiler than clang. */
void check_is_clang(Words command, const Jobs *jobs);

/* Does what the driver does besides running jobs: prints its diagnostics, and writes the file of
 * -MJ. Ends as the driver would if it found an error. */
void act_as_driver(Words command, const Jobs *jobs, int status);

/* Whether the command has -v, even in a response file. */
bool is_verbose(const Jobs *jobs);

#endif
