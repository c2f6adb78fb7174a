/* The folder that holds every temporary file of a launch, the compiler's own included. */
#ifndef PTXC_LAUNCH_SCRATCH_H
#define PTXC_LAUNCH_SCRATCH_H

/* Makes the folder, and points TMPDIR at it. It is removed when this process exits. */
void scratch_create(void);

/* Removes it now, with all that it holds, and gives TMPDIR its old value. */
void scratch_remove(void);

const char *scratch_path(const char *name);

#endif
