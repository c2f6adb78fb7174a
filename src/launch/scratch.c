#include "launch/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/report.h"

enum { MOST_OPEN_FOLDERS = 8 };

static const char *folder;
static pid_t owner; /* a forked child shares the folder, and must leave it */
static const char *outer_setting;

/* Where clang would put its files. */
static const char *temporary_root(void)
{
    static const char *const VARIABLES[] = {"TMPDIR", "TMP", "TEMP", "TEMPDIR"};
    for (size_t index = 0; index < sizeof VARIABLES / sizeof *VARIABLES; index++) {
        const char *root = getenv(VARIABLES[index]);
        if (root && *root)
            return root;
    }
    return "/tmp";
}

void scratch_create(void)
{
    const char *root = temporary_root(), *absolute = realpath(root, NULL);
    if (!absolute || !(folder = mkdtemp(format_string("%s/ptxc-XXXXXX", absolute))))
        die_of_file("make a temporary folder in", root);
    owner = getpid();
    atexit(scratch_remove);
    const char *setting = getenv("TMPDIR");
    outer_setting = setting ? format_string("%s", setting) : NULL;
    if (setenv("TMPDIR", folder, 1) != 0)
        require_memory(NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void scratch_remove(void)
{
    if (owner != getpid())
        return;
    owner = 0;
    nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (outer_setting)
        setenv("TMPDIR", outer_setting, 1);
    else
        unsetenv("TMPDIR");
}

const char *scratch_path(const char *name)
{
    return format_string("%s/%s", folder, name);
}
