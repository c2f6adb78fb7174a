/* The emitter's part in full debug information: the names that DWARF refers to. */
#ifndef PTXC_EMIT_DEBUG_H
#define PTXC_EMIT_DEBUG_H

#include "emit/emit.h"

/* A body that is written a second time, from `start` on, gives up the names of the first. */
void rename_debug_names(Text *text, uint32_t start, SymbolId function);

void write_debug_information(Text *text, const Module *module, const Target *target,
                             const bool *is_live, const EmittedFunction *functions);

#endif
