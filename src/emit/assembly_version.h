/* Finds the PTX version that inline assembly needs, by the spec's `assembly` patterns. */
#ifndef PTXC_EMIT_ASSEMBLY_VERSION_H
#define PTXC_EMIT_ASSEMBLY_VERSION_H

#include "base/name_table.h"
#include "spec/target.h"

/* Raises the version of a target that has none pinned. `text` has its operands filled in.
 * `registers` gathers, in `arena`, the widths of those that earlier texts of the same function
 * declared. What is not PTX is passed over, for ptxas to report. */
void raise_version_for_assembly(Target *target, String text, NameTable *registers, Arena *arena);

#endif
