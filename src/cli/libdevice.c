#include "cli/libdevice.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/report.h"

#define IN_TOOLKIT "/nvvm/libdevice/libdevice.10.bc"
#define IN_PYTHON "/lib/python3*/*-packages/nvidia/cu*" IN_TOOLKIT

static const char *in_toolkit(const char *folder)
{
    if (!folder || !*folder)
        return NULL;
    const char *path = format_string("%s" IN_TOOLKIT, folder);
    return access(path, R_OK) == 0 ? path : NULL;
}

/* Of several matches, the last by name is most likely the newest. */
static const char *matching(const char *folder, const char *pattern)
{
    glob_t matches;
    if (!folder || glob(format_string("%s%s", folder, pattern), 0, NULL, &matches) != 0)
        return NULL;
    return matches.gl_pathv[matches.gl_pathc - 1];
}

/* A virtual environment's python3 is a link to one that has other packages. */
typedef enum { AS_FOUND, FOLLOWING_LINKS } Links;

/* The folder above the one that holds a program on PATH. */
static const char *prefix_of(const char *program, Links links)
{
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        char *path = format_string("%.*s/%s", length, folder, program);
        folder += length + (folder[length] == ':');
        if (access(path, X_OK) != 0 || (links == FOLLOWING_LINKS && !(path = realpath(path, NULL))))
            continue;
        *strrchr(path, '/') = '\0';
        return realpath(format_string("%s/..", path), NULL);
    }
    return NULL;
}

const char *locate_libdevice(void)
{
    const char *named = getenv("PTXC_LIBDEVICE");
    if (named)
        return *named ? named : NULL;

    const char *path = in_toolkit(getenv("CUDA_HOME"));
    path = path ? path : in_toolkit(getenv("CUDA_PATH"));
    path = path ? path : in_toolkit(prefix_of("ptxas", FOLLOWING_LINKS));
    path = path ? path : in_toolkit(getenv("CONDA_PREFIX"));
    path = path ? path : matching(getenv("CONDA_PREFIX"), IN_PYTHON);
    path = path ? path : matching(getenv("VIRTUAL_ENV"), IN_PYTHON);
    path = path ? path : in_toolkit("/usr/local/cuda");
    path = path ? path : in_toolkit("/opt/cuda");
    path = path ? path : in_toolkit("/usr/lib/cuda");
    path = path ? path : matching("/usr/local", "/cuda-*" IN_TOOLKIT);
    path = path ? path : matching("/usr/lib", "/nvidia-cuda-toolkit/libdevice/libdevice.10.bc");
    path = path ? path : matching(prefix_of("python3", AS_FOUND), IN_PYTHON);
    path = path ? path : matching(getenv("HOME"), "/.local" IN_PYTHON);
    return path ? path : matching("/usr/local", IN_PYTHON);
}
