/* The private copy that a `byval` parameter stands for. */
#ifndef PTXC_REWRITE_BY_VALUE_H
#define PTXC_REWRITE_BY_VALUE_H

#include "ir/constant.h"

/* The alloca that holds it, and the memcpy that fills it. */
Instruction by_value_alloca(Function *function, const Parameter *parameter);
Instruction by_value_copy(Function *function, const Parameter *parameter, Value to, Value from);

#endif
