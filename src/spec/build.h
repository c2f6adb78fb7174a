/* The one loader, which both the build and --spec run. */
#ifndef PTXC_SPEC_BUILD_H
#define PTXC_SPEC_BUILD_H

#include "base/source.h"
#include "spec/spec.h"

/* There is at least one of `files`, and they form one layer; each overlay is a layer above. */
const Spec *spec_build(Arena *arena, Source *const *files, uint32_t file_count,
                       Source *const *overlays, uint32_t overlay_count);

#endif
