/* Global constructors and destructors. PTX has none, so they follow the convention of LLVM's
 * offloading runtimes: the loader gathers the variables that name them into a list by priority, and
 * launches a kernel that calls each. */
#ifndef PTXC_EMIT_CONSTRUCTORS_H
#define PTXC_EMIT_CONSTRUCTORS_H

#include "ir/module.h"

void write_constructors(Text *text, const Module *module, const bool *is_live,
                        uint64_t fingerprint);

#endif
