/* Writes a module's DWARF, once all of its functions have been emitted. */
#ifndef PTXC_DEBUG_SECTIONS_H
#define PTXC_DEBUG_SECTIONS_H

#include "base/text.h"
#include "debug/locations.h"
#include "spec/target.h"

/* How the emitter spells what the sections refer to. Each appends a name. */
typedef struct {
    void (*label)(Text *text, SymbolId function, uint32_t step, uint32_t step_count);
    void (*frame)(Text *text, SymbolId function);
} DebugNames;

/* `is_live` and `functions` are by symbol; a function that is not described is NULL. */
void write_debug_sections(Text *output, const Module *module, const Target *target,
                          const bool *is_live, const FunctionDebug *const *functions,
                          DebugNames names);

#endif
