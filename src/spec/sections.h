/* The readers of a spec's sections, in the order they run. Each builds on those before it. */
#ifndef PTXC_SPEC_SECTIONS_H
#define PTXC_SPEC_SECTIONS_H

#include "spec/loader.h"

/* Gives the tables what they hold before any section is read. */
void start_tables(Loader *loader);

/* versions, gpus and features */
void load_gpus(Loader *loader);

/* target, architectures, registers, immediates and the sections on memory */
void load_machine(Loader *loader);

void load_legality(Loader *loader);

/* modifiers and rules */
void load_rules(Loader *loader);

/* library_prefix, grid_wait, system_calls, reflection, approximations and relaxed_atomics */
void load_libraries(Loader *loader);

void load_intrinsics(Loader *loader);
void load_assembly(Loader *loader);

/* The readers index rows and rules as if the spec had MOST_SPEC_TYPES, since it is still naming
 * them. */
static inline uint32_t pair_key(Opcode opcode, uint32_t type_index)
{
    return (uint32_t)opcode * MOST_SPEC_TYPES + type_index;
}

/* Joins the tables into one block. */
const Spec *lay_out(Loader *loader);

/* Refuses a spec under which some operation could not be legalised or selected. */
void check_actions(Loader *loader, const Spec *spec);
void check_primitives(Loader *loader, const Spec *spec);
void check_coverage(Loader *loader, const Spec *spec);

#endif
