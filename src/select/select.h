/* Picks a rule for each instruction, and takes the function out of SSA form. */
#ifndef PTXC_SELECT_SELECT_H
#define PTXC_SELECT_SELECT_H

#include "ir/selection.h"
#include "spec/target.h"

/* The function is as legalize/legalize.h describes. The selection is in its scratch arena. */
Selection select_function(const Function *function, Target *target);

#endif
