/* Reads the initialisers of constant variables. */
#ifndef PTXC_REWRITE_CONSTANT_LOADS_H
#define PTXC_REWRITE_CONSTANT_LOADS_H

#include "ir/constant.h"

/* The constant that a load through a pointer of `function->body` finds; or NO_VALUE. */
Value fold_constant_load(Function *function, Value pointer, Type type);

#endif
