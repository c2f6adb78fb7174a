/* Which blocks may run more than once. Unlike the loop forest, this serves for irreducible cycles.
 */
#ifndef PTXC_IR_CYCLES_H
#define PTXC_IR_CYCLES_H

#include "ir/function.h"

/* For each block of an ordered body a number from 1, which the blocks of any cycle share; or 0 if
 * it is surely in none. */
const uint32_t *number_cycles(const Body *body, Arena *arena);

#endif
