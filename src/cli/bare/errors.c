/* errno, and words for what can go wrong with a file. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/bare/kernel.h"

int *__errno_location(void)
{
    static int number;
    return &number;
}

long with_errno(long result)
{
    if (result >= 0)
        return result;
    errno = (int)-result;
    return -1;
}

char *strerror(int number)
{
    static char unknown[32];
    switch (number) {
    case EACCES: return "Permission denied";
    case EBADF: return "Bad file descriptor";
    case EBUSY: return "Device or resource busy";
    case EAGAIN: return "Resource temporarily unavailable";
    case ECONNRESET: return "Connection reset by peer";
    case EDQUOT: return "Disk quota exceeded";
    case EEXIST: return "File exists";
    case EFBIG: return "File too large";
    case EHOSTDOWN: return "Host is down";
    case EILSEQ: return "Invalid or incomplete multibyte or wide character";
    case EINVAL: return "Invalid argument";
    case EIO: return "Input/output error";
    case EISDIR: return "Is a directory";
    case ELOOP: return "Too many levels of symbolic links";
    case EMFILE: return "Too many open files";
    case ENAMETOOLONG: return "File name too long";
    case ENFILE: return "Too many open files in system";
    case ENODEV: return "No such device";
    case ENOENT: return "No such file or directory";
    case ENOMEM: return "Cannot allocate memory";
    case ENOSPC: return "No space left on device";
    case ENOSYS: return "Function not implemented";
    case ENOTCONN: return "Transport endpoint is not connected";
    case ENOTDIR: return "Not a directory";
    case ENOTSUP: return "Operation not supported";
    case ENXIO: return "No such device or address";
    case EPERM: return "Operation not permitted";
    case EPIPE: return "Broken pipe";
    case EROFS: return "Read-only file system";
    case ESTALE: return "Stale file handle";
    case ETIMEDOUT: return "Connection timed out";
    case ETXTBSY: return "Text file busy";
    case EUCLEAN: return "Structure needs cleaning";
    case EXDEV: return "Invalid cross-device link";
    default: snprintf(unknown, sizeof unknown, "System error %d", number); return unknown;
    }
}
