/* The files of one compile, and the way from a position back to its file, line and column. */
#ifndef PTXC_BASE_SOURCE_H
#define PTXC_BASE_SOURCE_H

#include "base/array.h"

/* Scanners may read this many bytes past the end of a source; they are all zero. */
enum { SOURCE_PADDING = 64 };

typedef struct Memo Memo; /* see base/memo.h */

typedef struct {
    String name;
    String bytes;   /* text is UTF-8 or any other superset of ASCII, with no byte-order mark */
    Position start; /* of the first byte */
    bool is_binary; /* has no lines to show */
    Memo *memo;     /* that holds the bytes, and what compiles have made of them; or NULL */
} Source;

typedef struct {
    ARRAY(Source *) files;
} Sources;

typedef struct {
    const Source *source; /* NULL for NO_POSITION */
    uint32_t line;        /* from 1; 0 in a binary source */
    uint32_t column;      /* from 1, in bytes */
    String text;          /* the whole line, without its end */
} Place;

/* Adds a file, converting UTF-16 and dropping a byte-order mark. Bytes that are followed by
 * SOURCE_PADDING zeros are used where they lie; others are copied. */
Source *sources_add(Arena *arena, Sources *sources, String name, const char *bytes, size_t size,
                    bool is_padded);

/* Takes time in proportion to the position's offset in its file. */
Place sources_locate(const Sources *sources, Position position);

#endif
