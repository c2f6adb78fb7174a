/* The functions that are one system call each. */
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "cli/bare/kernel.h"

int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    return (int)SYSTEM(openat, AT_FDCWD, path, flags, mode);
}

int close(int file)
{
    return (int)SYSTEM(close, file);
}

ssize_t read(int file, void *bytes, size_t size)
{
    return SYSTEM(read, file, bytes, size);
}

ssize_t write(int file, const void *bytes, size_t size)
{
    return SYSTEM(write, file, bytes, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    return (void *)SYSTEM(mmap, address, size, protection, flags, file, offset);
}

int poll(struct pollfd *files, nfds_t count, int timeout)
{
    return (int)SYSTEM(poll, files, count, timeout);
}

int fstat(int file, struct stat *status)
{
    return (int)SYSTEM(fstat, file, status);
}

int stat(const char *path, struct stat *status)
{
    return (int)SYSTEM(newfstatat, AT_FDCWD, path, status, 0);
}

int lstat(const char *path, struct stat *status)
{
    return (int)SYSTEM(newfstatat, AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int access(const char *path, int mode)
{
    return (int)SYSTEM(access, path, mode);
}

ssize_t readlink(const char *path, char *target, size_t size)
{
    return SYSTEM(readlink, path, target, size);
}

int fchmod(int file, mode_t mode)
{
    return (int)SYSTEM(fchmod, file, mode);
}

int rename(const char *from, const char *to)
{
    return (int)SYSTEM(rename, from, to);
}

int unlink(const char *path)
{
    return (int)SYSTEM(unlink, path);
}

int isatty(int file)
{
    struct termios settings;
    return SYSTEM(ioctl, file, TCGETS, &settings) == 0;
}
