/* The files that the command writes: each is replaced whole, or not at all. */
#ifndef PTXC_CLI_OUTPUT_H
#define PTXC_CLI_OUTPUT_H

#include "cli/input.h"

typedef struct {
    const char *path;
    const char *bytes;
    size_t size;

    /* For write_outputs's own use. */
    const char *destination; /* the file that a rename replaces; NULL to write in place */
    mode_t kept_mode;        /* of that file; 0 if there is none yet */
    const char *staged;      /* the new file beside it, while that exists */
} Output;

enum { MOST_OUTPUTS = 2 };

/* Replaces no file until all are written. Exits on failure, leaving no new file behind. */
void write_outputs(Output *outputs, size_t count, const Inputs *inputs);

/* "folder/name.old" becomes "folder/name" and the extension. */
char *with_extension(const char *path, const char *extension);

#endif
