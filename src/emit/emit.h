/* Writes PTX text. */
#ifndef PTXC_EMIT_EMIT_H
#define PTXC_EMIT_EMIT_H

#include "ir/selection.h"
#include "spec/target.h"

/* One function's text, and what the rest of the module must supply for it. */
typedef struct {
    String text;
    Indices symbols;  /* that it names, each at least once */
    Indices routines; /* SpecStrings */
} EmittedFunction;

typedef struct {
    bool explains; /* comment each instruction with its IR line and its rule */
} EmitOptions;

/* Gives a label to each symbol that has none yet. Runs again when a library has been added. */
void emit_name_symbols(Module *module);

/* What it returns is in `arena`; everything else that it needs is in the function's arenas. */
EmittedFunction emit_function(const Function *function, const Selection *selection, Target *target,
                              EmitOptions options, Arena *arena);

/* The whole output: the header, each symbol that `is_live`, and `functions`, which is by symbol. */
void emit_module(Text *output, const Module *module, Target *target, const bool *is_live,
                 const EmittedFunction *functions);

#endif
