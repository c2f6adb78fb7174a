/* The rule that tells make and Ninja what an output was made from. */
#ifndef PTXC_CLI_DEPENDENCIES_H
#define PTXC_CLI_DEPENDENCIES_H

#include "cli/input.h"

/* With `has_phony_rules`, make carries on when a library or spec has since gone. */
char *dependency_rule(const char *target, const Inputs *inputs, bool has_phony_rules);

#endif
