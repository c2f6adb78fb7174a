#include "cli/libdevice.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/report.h"

#define IN_TOOLKIT "/nvvm/libdevice/libdevice.10.bc"
#define IN_PYTHON "/lib/python3*/*/nvidia/cu*" IN_TOOLKIT

/* A place that cannot be read is passed over, but not for want of memory: the search could then end
 * at another libdevice. */
static void check_memory(bool has_failed)
{
    if (has_failed && errno == ENOMEM)
        require_memory(NULL);
}

static char *resolved(const char *path)
{
    char real[PATH_MAX];
    bool is_found = realpath(path, real);
    check_memory(!is_found);
    return is_found ? format_string("%s", real) : NULL;
}

/* In a pattern, a star ends a name and stands for any ending. Of several matches, the last by name
 * is most likely the newest. */
static const char *matching(const char *folder, const char *pattern)
{
    if (!folder || !*folder)
        return NULL;
    const char *star = strchr(pattern, '*');
    if (!star) {
        const char *path = format_string("%s%s", folder, pattern);
        return access(path, R_OK) == 0 ? path : NULL;
    }
    const char *prefix = star;
    while (prefix[-1] != '/')
        prefix--;
    folder = format_string("%s%.*s", folder, (int)(prefix - pattern), pattern);
    DIR *listing = opendir(folder);
    check_memory(!listing);
    if (!listing)
        return NULL;
    const char *path = NULL, *last = "";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (name[0] == '.' || strncmp(name, prefix, (size_t)(star - prefix)) != 0 ||
            strcmp(name, last) < 0)
            continue;
        const char *found = matching(format_string("%s%s", folder, name), star + 1);
        if (found) {
            path = found;
            last = format_string("%s", name);
        }
    }
    closedir(listing);
    return path;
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
        if (access(path, X_OK) != 0 || (links == FOLLOWING_LINKS && !(path = resolved(path))))
            continue;
        *strrchr(path, '/') = '\0';
        return resolved(format_string("%s/..", path));
    }
    return NULL;
}

const char *locate_libdevice(void)
{
    const char *named = getenv("PTXC_LIBDEVICE");
    if (named)
        return *named ? named : NULL;

    const char *path = matching(getenv("CUDA_HOME"), IN_TOOLKIT);
    path = path ? path : matching(getenv("CUDA_PATH"), IN_TOOLKIT);
    path = path ? path : matching(prefix_of("ptxas", FOLLOWING_LINKS), IN_TOOLKIT);
    path = path ? path : matching(getenv("CONDA_PREFIX"), IN_TOOLKIT);
    path = path ? path : matching(getenv("CONDA_PREFIX"), IN_PYTHON);
    path = path ? path : matching(getenv("VIRTUAL_ENV"), IN_PYTHON);
    path = path ? path : matching("/usr/local/cuda", IN_TOOLKIT);
    path = path ? path : matching("/opt/cuda", IN_TOOLKIT);
    path = path ? path : matching("/usr/lib/cuda", IN_TOOLKIT);
    path = path ? path : matching("/usr/local", "/cuda-*" IN_TOOLKIT);
    path = path ? path : matching("/usr/lib", "/nvidia-cuda-toolkit/libdevice/libdevice.10.bc");
    path = path ? path : matching(prefix_of("python3", AS_FOUND), IN_PYTHON);
    path = path ? path : matching(getenv("HOME"), "/.local" IN_PYTHON);
    return path ? path : matching("/usr/local", IN_PYTHON);
}
