/* Child processes, one at a time, and the signals that are meant for them. */
#ifndef PTXC_LAUNCH_PROCESS_H
#define PTXC_LAUNCH_PROCESS_H

#include "launch/words.h"

/* From now on a signal that would end the launcher is sent on to the running child. When that has
 * ended, the launcher removes its scratch folder and ends by the same signal. */
void hold_signals(void);

/* These three return a status as waitpid gives it. */

/* The program is sought on PATH. */
int run_program(Words command);

/* The same, with no input, and with its output and its errors written to a file. */
int run_program_into(Words command, const char *path);

/* In a forked process, so that neither its exit nor its crash is the launcher's. */
int run_function(void (*function)(const void *context), const void *context);

/* Removes the scratch folder, and ends with the same exit status or signal. */
_Noreturn void end_like(int status);

/* Removes the scratch folder, and becomes the command. */
_Noreturn void become(Words command);

#endif
