/* Writes the IR as text that LLVM reads, and that means the same. Debug information and alias
 * metadata are left out. */
#ifndef PTXC_PRINT_PRINT_H
#define PTXC_PRINT_PRINT_H

#include "ir/function.h"

/* What the printer asks of its caller, who knows the spec. */
typedef struct {
    const void *context;
    /* The name of an OP_TARGET's intrinsic, without suffixes for overloaded types. */
    String (*intrinsic_name)(const void *context, Arena *arena, uint32_t intrinsic);
    String (*routine_name)(const void *context, uint32_t routine);
} PrintNames;

/* A function's definition, and a line of `declarations` for each intrinsic that it calls. */
void print_function(Text *definition, Text *declarations, const Function *function,
                    const PrintNames *names);

/* The names of the entries of llvm.module.flags that are set. */
typedef ARRAY(String) ModuleFlags;

/* The module's header and, for each symbol that `is_live`, its text: a function's is in
 * `definitions`, or else it is declared. Repeats among the lines of `declarations` are dropped. */
void print_module(Text *text, const Module *module, const bool *is_live, const String *definitions,
                  String declarations, ModuleFlags flags);

#endif
