/* A section of DWARF, as the data directives of PTX. */
#ifndef PTXC_DEBUG_DIRECTIVES_H
#define PTXC_DEBUG_DIRECTIVES_H

#include "base/text.h"

/* The body of a section. Ready for use once `text.arena` is set. */
typedef struct {
    Text text;
    uint32_t size;       /* in bytes */
    uint32_t line_bytes; /* in the line that is open, if one is */
} Section;

void section_add_bytes(Section *section, String bytes);
void section_add_number(Section *section, uint64_t number, uint32_t size);
void section_add_symbol(Section *section, String symbol, uint32_t size);

void section_end_line(Section *section);

/* Starts a symbol, for a caller that adds its name and then ends the line. */
Text *section_start_symbol(Section *section, uint32_t size);

/* Around a section that takes over the output's buffer, and so is never copied. */
void section_open(Text *output, const char *name, Section *section);
void section_close(Text *output, Section *section);

/* For any other. Writes nothing for an empty one. */
void section_write(Text *output, const char *name, Section *section);

static inline void write_little_endian(char *to, uint64_t number, uint32_t size)
{
    EACH(index, size)
        to[index] = (char)(number >> 8 * index);
}

#endif
