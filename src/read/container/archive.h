/* Archives as `ar` writes them, in the GNU and BSD forms. Rust's .rlib is one. */
#ifndef PTXC_READ_CONTAINER_ARCHIVE_H
#define PTXC_READ_CONTAINER_ARCHIVE_H

#include "base/source.h"

typedef ARRAY(Source *) Members;

/* A thin archive counts, though it cannot be read. */
static inline bool is_archive(String bytes)
{
    return string_starts_with(bytes, STRING("!<arch>\n")) ||
           string_starts_with(bytes, STRING("!<thin>\n"));
}

/* Adds a source named "ARCHIVE(MEMBER)" for each member that is bitcode or an object that embeds
 * it, and passes over the others and CUDA's host objects. Fails if there are only such. */
Members archive_members(Arena *arena, Sources *sources, Source *archive);

#endif
