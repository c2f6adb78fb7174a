/* From YAML to a Spec. man/ptxc-spec.5 describes the YAML. */
#ifndef PTXC_SPEC_LOAD_H
#define PTXC_SPEC_LOAD_H

#include "base/source.h"
#include "spec/spec.h"

/* The built-in files of a target, which are added to `sources`, with the overlays laid over them
 * in order. An unknown target fails as a bad option. With no overlays, a target that writes PTX
 * costs nothing: the build has compiled its tables in. */
const Spec *spec_load(Arena *arena, Sources *sources, String target_name, Source *const *overlays,
                      uint32_t count);

/* The built-in files, as one stream of YAML documents that is itself a valid overlay. */
void spec_print_built_in(Text *text, String target_name);

#endif
