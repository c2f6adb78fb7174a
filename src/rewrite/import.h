/* Restates a callee's body in the terms of the function that it is about to be inlined into. */
#ifndef PTXC_REWRITE_IMPORT_H
#define PTXC_REWRITE_IMPORT_H

#include "analysis/summary.h"

/* The copy is in scratch memory. The constants, calls, assemblies and locations of its live
 * instructions are `function`'s, and their lines are inlined at `site`. If that may run more than
 * once, the accesses lose their scopes, which hold within one run. */
Body *import_body(Function *function, const Summary *summary, Location site, bool is_repeated);

#endif
