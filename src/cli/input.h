/* The files that the command reads. */
#ifndef PTXC_CLI_INPUT_H
#define PTXC_CLI_INPUT_H

#include <ptxc.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    const char *name; /* for diagnostics; NULL for the path */
    ptxc_role role;
    struct stat status; /* once it is read */
} Input;

typedef struct {
    Input *items;
    size_t count;
} Inputs;

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

static inline bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The bytes last as long as the process. Exits if they cannot be read. */
ptxc_source input_read(Input *input);

#endif
