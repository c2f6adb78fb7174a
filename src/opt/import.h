/* Restates a callee's body in the terms of the function that it is about to be inlined into. */
#ifndef PTXC_OPT_IMPORT_H
#define PTXC_OPT_IMPORT_H

#include "ir/function.h"

/* The copy is in scratch memory. Its constants, calls, assemblies and locations are `function`'s,
 * and its lines are inlined at `site`. */
Body *import_body(Function *function, const Function *callee, Location site);

#endif
