/* Writes PTX text. */
#ifndef PTXC_EMIT_EMIT_H
#define PTXC_EMIT_EMIT_H

#include "debug/locations.h"
#include "spec/target.h"

/* Where a run of a function's text came from. */
typedef struct {
    uint32_t start, end;
    Position position;
    SpecPlace rule; /* has no file if C spells the text */
} Explanation;

typedef struct {
    String name;
    uint64_t fingerprint; /* of the name */
} InlinedFunction;

/* One function's text, and what the rest of the module must supply for it. */
typedef struct {
    String head;      /* under its own label, without the linkage */
    String opening;   /* the brace and the declarations, which are known last */
    String text;      /* the rest; empty if the function is only declared */
    Indices symbols;  /* that it names, each at least once; never an alias */
    Indices routines; /* SpecStrings */
    Indices called_kernels;
    Indices files;                            /* that its lines name, each at least once */
    ARRAY(InlinedFunction) inlined_functions; /* that its lines name */
    ARRAY(Explanation) explanations;
    Indices compared_weak,
        escaped_weak; /* variables, by what becomes of their addresses; see weak.h */
    TableUses table_uses;
    FunctionDebug *debug; /* NULL unless it has full debug information */
    bool tests_for_null;
    bool takes_parameter_address;
} EmittedFunction;

typedef struct {
    bool explains; /* comment each instruction with its IR line and its rule */
    /* ptxas miscounts some of the loops that it unrolls, and no pass has looked for those. */
    bool keeps_loops_rolled;
} EmitOptions;

/* Gives a label to each symbol that has none yet. Runs again when a library has been added. */
void emit_name_symbols(Module *module);

/* The text takes the room at the start of the empty `buffer`, which keeps what is left for the next
 * function. All that is returned is in the buffer's arena. */
EmittedFunction emit_function(const Function *function, const Selection *selection, Target *target,
                              EmitOptions options, Text *buffer);

/* The whole output: the header, each symbol that `is_live`, and `functions`, which is by symbol. */
void emit_module(Text *output, const Module *module, Target *target, const bool *is_live,
                 const EmittedFunction *functions);

#endif
