/* Variables that are declared extern_weak, for which PTX has no form. A weak definition links
 * whether or not another module defines the variable, but its address is never null. So a variable
 * whose address the module may test stays .extern, and has to be defined elsewhere. */
#ifndef PTXC_EMIT_WEAK_H
#define PTXC_EMIT_WEAK_H

#include "emit/emit.h"

/* Fills in what the legalised function does with such addresses, given the symbols that it names.
 */
void note_weak_uses(const Function *function, Arena *arena, EmittedFunction *emitted);

/* By symbol: whether the declaration is written as a weak definition. */
bool *find_weak_definitions(Arena *arena, const Module *module, const Target *target,
                            const bool *is_live, const EmittedFunction *functions);

#endif
