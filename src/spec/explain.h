/* What a spec says about one operation and type, in words. */
#ifndef PTXC_SPEC_EXPLAIN_H
#define PTXC_SPEC_EXPLAIN_H

#include "spec/target.h"

/* `operation` is an opcode or an intrinsic, for which `type` may be empty. An unknown operation or
 * type fails as a bad option. */
void spec_explain(Text *text, const Target *target, String operation, String type,
                  Failure *failure);

#endif
