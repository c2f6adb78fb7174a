#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/report.h"

enum { MOST_LINKS = 40, MOST_NAMES_TRIED = 1000, PERMISSIONS = 0777 };

/* With its final slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

char *with_extension(const char *path, const char *extension)
{
    const char *name = path + folder_length(path);
    const char *dot = strrchr(name, '.');
    size_t stem = dot && dot != name ? (size_t)(dot - path) : strlen(path);
    return format_string("%.*s%s", (int)stem, path, extension);
}

/* Such as /dev/fd/3. Its text need not lead to the file, and whoever holds the descriptor would not
 * see another file that took the name. */
static bool is_descriptor_link(const char *link)
{
    struct stat status, own;
    return lstat(link, &status) == 0 && lstat("/proc/self", &own) == 0 &&
           status.st_dev == own.st_dev;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. NULL if the links
 * lead to a descriptor. */
static const char *follow_links(const char *path)
{
    char target[PATH_MAX];
    for (int turn = 0; turn < MOST_LINKS; turn++) {
        int length = (int)readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        if (is_descriptor_link(path))
            return NULL;
        int folder = target[0] == '/' ? 0 : folder_length(path);
        path = format_string("%.*s%.*s", folder, path, length, target);
    }
    return path;
}

static bool is_standard_output(const struct stat *status)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && is_same_file(status, &standard);
}

static void check_is_no_input(const char *name, const struct stat *status, const Inputs *inputs)
{
    for (size_t index = 0; index < inputs->count; index++)
        if (is_same_file(status, &inputs->items[index].status))
            die(EXIT_BAD_COMMAND, "the output '%s' is also an input", name);
}

static void choose_destination(Output *output, const Inputs *inputs)
{
    struct stat status;
    if (is_standard_stream(output->path)) {
        if (fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode))
            check_is_no_input("<stdout>", &status, inputs);
        return;
    }
    bool exists = lstat(output->path, &status) == 0;
    bool is_link = exists && S_ISLNK(status.st_mode);
    if (is_link)
        exists = stat(output->path, &status) == 0;
    if (!exists && errno != ENOENT)
        die_of_file("write", output->path);
    if (exists && !S_ISREG(status.st_mode))
        return;
    if (exists)
        check_is_no_input(output->path, &status, inputs);
    if (exists && is_link && is_standard_output(&status)) {
        output->path = "-"; /* /dev/stdout, which the shell may have opened for appending */
        return;
    }
    output->destination = is_link ? follow_links(output->path) : output->path;
    output->kept_mode = exists ? status.st_mode : 0;
}

static bool stat_folder(const char *path, struct stat *status)
{
    return stat(format_string("%.*s.", folder_length(path), path), status) == 0;
}

/* Neither file need exist yet. */
static bool is_same_destination(const char *a, const char *b)
{
    struct stat a_folder;
    struct stat b_folder;
    return a && b && strcmp(a + folder_length(a), b + folder_length(b)) == 0 &&
           stat_folder(a, &a_folder) && stat_folder(b, &b_folder) &&
           is_same_file(&a_folder, &b_folder);
}

static bool write_and_close(int file, const Output *output)
{
    for (size_t done = 0; done < output->size;) {
        ssize_t written = write(file, output->bytes + done, output->size - done);
        if (written < 0 && errno == EAGAIN) /* a pipe that another program made non-blocking */
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return file == STDOUT_FILENO || close(file) == 0;
}

static void write_in_place(const Output *output)
{
    bool is_standard = is_standard_stream(output->path);
    int file = is_standard ? STDOUT_FILENO : open(output->path, O_WRONLY | O_NOCTTY | O_TRUNC);
    if (file < 0 || !write_and_close(file, output))
        die_of_file("write", is_standard ? "<stdout>" : output->path);
}

/* Allocates nothing, since running out of memory here would leave files behind. */
static bool stage(Output *output, char name[PATH_MAX])
{
    int file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        snprintf(name, PATH_MAX, "%.*s.ptxc-%ld-%d", folder_length(output->destination),
                 output->destination, (long)getpid(), attempt);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file < 0 && (errno != EEXIST || attempt == MOST_NAMES_TRIED))
            return false;
    }
    output->staged = name;
    if (output->kept_mode)
        fchmod(file, output->kept_mode & PERMISSIONS); /* some file systems have no modes */
#if _POSIX_ADVISORY_INFO > 0
    /* Otherwise ext4 finds room block by block, and starts writing to disk before it renames. */
    posix_fallocate(file, 0, (off_t)output->size);
#endif
    return write_and_close(file, output);
}

static _Noreturn void give_up(const Output *outputs, size_t count, const Output *failed)
{
    int cause = errno;
    for (size_t index = 0; index < count; index++)
        if (outputs[index].staged)
            unlink(outputs[index].staged);
    errno = cause;
    die_of_file("write", failed->path);
}

/* Signals are blocked meanwhile, so that none leaves a temporary file behind. The first output is
 * replaced last, so a build tool never finds it new after a failure. */
static void replace_files(Output *outputs, size_t count)
{
    char names[MOST_OUTPUTS][PATH_MAX];
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (size_t index = 0; index < count; index++)
        if (outputs[index].destination && !stage(&outputs[index], names[index]))
            give_up(outputs, count, &outputs[index]);
    for (size_t left = count; left > 0; left--) {
        Output *output = &outputs[left - 1];
        if (output->staged && rename(output->staged, output->destination) != 0)
            give_up(outputs, count, output);
        output->staged = NULL;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void write_outputs(Output *outputs, size_t count, const Inputs *inputs)
{
    for (size_t index = 0; index < count; index++)
        choose_destination(&outputs[index], inputs);
    if (count > 1 && is_same_destination(outputs[0].destination, outputs[1].destination))
        die(EXIT_BAD_COMMAND, "'%s' is both the output and the dependency file", outputs[0].path);
    for (size_t index = 0; index < count; index++)
        if (!outputs[index].destination)
            write_in_place(&outputs[index]);
    replace_files(outputs, count);
}
