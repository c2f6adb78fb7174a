/* What the parts of locate_variables share. */
#ifndef PTXC_DEBUG_CODE_MAP_H
#define PTXC_DEBUG_CODE_MAP_H

#include "debug/locations.h"

/* Three things happen at a step, in this order. Its number times MOMENTS, plus one, is a time. */
enum {
    AFTER_WRITE,  /* the step before has written its register */
    AT_BINDING,   /* variables are bound */
    BEFORE_WRITE, /* a step of several instructions starts to write */
    MOMENTS,
};

/* In scratch memory. */
typedef struct {
    const Function *function;
    const Body *body;
    const Selection *selection;
    CodeSteps steps;
    uint32_t *block_steps;   /* by block, and one more: its first */
    BlockId *step_blocks;    /* by step */
    uint32_t *binding_steps; /* by binding: the step that it comes before; 0 if it is in no block */
    uint32_t *definitions;   /* by value: the first step that finds it in its register, or 0 */
    /* By register: the times, in order, at which it is written, if it serves several values. */
    Indices **writes;
} CodeMap;

CodeMap map_code(const Function *function, const Selection *selection, const Spec *spec);

/* The value that gives a register its name. */
static inline Value register_holding(const Selection *selection, Value value)
{
    return selection->homes[value] ? selection->homes[value] : value;
}

#endif
