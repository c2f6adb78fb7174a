/* The order of variables: ptxas wants each declared before an initialiser names it. */
#ifndef PTXC_EMIT_VARIABLE_ORDER_H
#define PTXC_EMIT_VARIABLE_ORDER_H

#include "ir/module.h"

typedef struct {
    SymbolId variable;
    bool is_declaration; /* ahead of its definition, to break a cycle */
} VariableStep;

typedef ARRAY(VariableStep) VariableSteps;

/* Every variable, live or not, after those that its initialiser names. */
VariableSteps order_variables(Arena *arena, const Module *module);

#endif
