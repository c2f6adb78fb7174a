/* Finds the IR in a file, and says what the file is when it has none. */
#ifndef PTXC_READ_CONTAINER_FILE_KINDS_H
#define PTXC_READ_CONTAINER_FILE_KINDS_H

#include "base/source.h"

/* The file itself, or the bitcode that is embedded in it; `is_binary` then tells bitcode from
 * text. Fails for the kinds of file that are often mistaken for IR. */
Source *find_ir(Arena *arena, Source *file);

#endif
