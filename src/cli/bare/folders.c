/* Listing a folder, and finding the true name of a path. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/bare/kernel.h"

enum { MOST_LINKS = 40 };

struct __dirstream {
    int file;
    long next, size;
    _Alignas(struct dirent) char entries[4096];
};

DIR *opendir(const char *path)
{
    DIR *folder = calloc(1, sizeof *folder);
    if (!folder)
        with_errno(-ENOMEM);
    else if ((folder->file = open(path, O_RDONLY | O_DIRECTORY)) >= 0)
        return folder;
    free(folder);
    return NULL;
}

struct dirent *readdir(DIR *folder)
{
    if (folder->next >= folder->size) {
        folder->next = 0;
        folder->size = SYSTEM(getdents64, folder->file, folder->entries, sizeof folder->entries);
        if (folder->size <= 0)
            return NULL;
    }
    struct dirent *entry = (struct dirent *)(folder->entries + folder->next);
    folder->next += entry->d_reclen;
    return entry;
}

int closedir(DIR *folder)
{
    int file = folder->file;
    free(folder);
    return close(file);
}

static char *no_path(int error)
{
    errno = error;
    return NULL;
}

/* Adds each name of `path` to `real`, which has no link in it and no slash at its end. */
static char *follow(char real[PATH_MAX], const char *path, int *links_left)
{
    if (*path == '/')
        *real = '\0';
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        size_t end = strlen(real);
        if (length <= 2 && strncmp(path, "..", length) == 0) {
            if (length == 2 && end > 0)
                *strrchr(real, '/') = '\0';
            continue;
        }
        if (end + 1 + length >= PATH_MAX)
            return no_path(ENAMETOOLONG);
        snprintf(real + end, PATH_MAX - end, "/%.*s", (int)length, path);

        char target[PATH_MAX];
        ssize_t size = readlink(real, target, sizeof target - 1);
        if (size < 0 && errno != EINVAL)
            return NULL;
        if (size < 0)
            continue;
        if (--*links_left < 0)
            return no_path(ELOOP);
        target[size] = real[end] = '\0';
        if (!follow(real, target, links_left))
            return NULL;
    }
    return real;
}

char *realpath(const char *path, char *real)
{
    int links_left = MOST_LINKS;
    if (access(path, F_OK) != 0 || (*path != '/' && SYSTEM(getcwd, real, PATH_MAX) < 0))
        return NULL;
    if (*path != '/' && strcmp(real, "/") == 0)
        *real = '\0';
    if (!follow(real, path, &links_left))
        return NULL;
    return *real ? real : memcpy(real, "/", sizeof "/");
}
