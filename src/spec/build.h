/* The one loader, which both the build and --spec run. */
#ifndef PTXC_SPEC_BUILD_H
#define PTXC_SPEC_BUILD_H

#include "base/source.h"
#include "spec/spec.h"

typedef struct {
    Source *const *files; /* at least one */
    uint32_t file_count;
    /* What these files alone have loaded as, or NULL. With it, by file: see find_intrinsics. */
    const Spec *spec;
    const uint32_t *intrinsics_starts;
} BuiltInLayer;

/* Each overlay is a layer above the built-in one, and above the overlays before it. */
const Spec *spec_build(Arena *arena, BuiltInLayer built_in, Source *const *overlays,
                       uint32_t overlay_count);

/* The offset from which a valid file says nothing but what its intrinsics are; or its length. */
uint32_t find_intrinsics(Arena *arena, const Source *file);

#endif
