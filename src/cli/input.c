#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/report.h"

enum {
    FIRST_BUFFER = 64 << 10,
    /* The library refuses anything longer, so an endless stream is not read to its end. */
    LONGEST_INPUT = 1 << 30,
};

/* Mapping costs no copy and no fresh pages. The system fills the rest of the last page with zeros,
 * and the file is laid over zeros of our own where those are too few. */
static bool map_file(int file, size_t size, ptxc_source *source)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    int flags = MAP_PRIVATE;
    void *bytes = NULL;
    if ((page - size % page) % page < PTXC_PADDING) {
        bytes = mmap(NULL, size + PTXC_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        flags |= MAP_FIXED;
    }
    if (bytes != MAP_FAILED)
        bytes = mmap(bytes, size, PROT_READ, flags, file, 0);
    source->bytes = bytes;
    source->size = size;
    return bytes != MAP_FAILED;
}

static void read_stream(int file, ptxc_source *source)
{
    size_t capacity = FIRST_BUFFER;
    size_t size = 0;
    char *bytes = require_memory(malloc(capacity + PTXC_PADDING));
    for (ssize_t got = 1; got != 0 && size <= LONGEST_INPUT;) {
        if (size == capacity) {
            capacity += capacity < LONGEST_INPUT ? capacity : 1;
            bytes = require_memory(realloc(bytes, capacity + PTXC_PADDING));
        }
        got = read(file, bytes + size, capacity - size);
        if (got < 0 && errno == EAGAIN) /* a pipe that another program made non-blocking */
            poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, -1);
        else if (got < 0 && errno != EINTR)
            die_of_file("read", source->name);
        size += got > 0 ? (size_t)got : 0;
    }
    memset(bytes + size, 0, PTXC_PADDING);
    source->bytes = bytes;
    source->size = size;
}

ptxc_source input_read(Input *input)
{
    bool is_standard = is_standard_stream(input->path);
    const char *path = is_standard ? "<stdin>" : input->path;
    ptxc_source source = {.name = input->name ? input->name : path, .padding = PTXC_PADDING};
    int file = is_standard ? STDIN_FILENO : open(input->path, O_RDONLY);
    if (file < 0 || fstat(file, &input->status) != 0)
        die_of_file("read", source.name);
    bool can_map = !is_standard && S_ISREG(input->status.st_mode) && input->status.st_size > 0;
    size_t size = (size_t)input->status.st_size;
    if (!can_map || !map_file(file, size, &source))
        read_stream(file, &source);
    if (!is_standard)
        close(file);
    return source;
}
