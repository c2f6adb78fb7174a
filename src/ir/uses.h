/* How often each value is used, and so which are live. */
#ifndef PTXC_IR_USES_H
#define PTXC_IR_USES_H

#include "ir/function.h"

/* For each instruction, how many live instructions and edges use it, in scratch memory. One with
 * an effect counts as a use of itself, so zero means dead; cycles of unused phis are dead. */
uint32_t *count_uses(const Function *function);

#endif
