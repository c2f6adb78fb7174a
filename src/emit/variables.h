/* Variables and their initialisers. */
#ifndef PTXC_EMIT_VARIABLES_H
#define PTXC_EMIT_VARIABLES_H

#include "emit/emit.h"

/* Each one that `is_live`, after those whose addresses it holds. */
void write_variables(Text *text, const Module *module, Target *target, const bool *is_live,
                     const EmittedFunction *functions);

/* The directive that a definition starts with, and a space; or nothing. */
String linkage_directive(Linkage linkage);

#endif
