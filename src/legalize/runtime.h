/* The IR text in runtime/, compiled in: the routines that are too long to expand in place. */
#ifndef PTXC_LEGALIZE_RUNTIME_H
#define PTXC_LEGALIZE_RUNTIME_H

#include <stdint.h>

typedef struct {
    const char *name;
    const char *text; /* followed by SOURCE_PADDING zeros */
    uint32_t size;
} RuntimeFile;

/* The last has no name. */
extern const RuntimeFile RUNTIME_FILES[];

#endif
