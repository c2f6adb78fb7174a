/* What the build compiles in; snapshot.c writes the definitions. */
#ifndef PTXC_SPEC_BUILT_IN_H
#define PTXC_SPEC_BUILT_IN_H

#include <stdint.h>

typedef struct {
    const char *name;
    const void *packed; /* see packing.h */
    uint32_t size;
    uint32_t intrinsics_start; /* in the text; see find_intrinsics */
} BuiltInFile;

typedef struct {
    const char *name;
    const void *spec; /* NULL for one that writes no PTX, which is small and seldom used */
    const BuiltInFile *files;
    uint32_t file_count;
} BuiltInTarget;

extern const BuiltInTarget BUILT_IN_TARGETS[];
extern const uint32_t BUILT_IN_TARGET_COUNT;

#endif
