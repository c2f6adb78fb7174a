/* The passes that improve a function. Each returns at once if it finds nothing to do. */
#ifndef PTXC_OPT_OPT_H
#define PTXC_OPT_OPT_H

#include "ir/function.h"
#include "spec/target.h"

#endif
