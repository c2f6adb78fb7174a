/* Branches and loops within an expansion. */
#include "legalize/legalizer.h"

static Indices registers_of(Legalizer *pass, const Value *values, uint32_t count)
{
    Indices registers = {0};
    EACH(index, count)
        add_registers(pass, &registers, values[index]);
    return registers;
}

/* Jumps to the block with the values, enters it, and replaces them with its phis. */
static void continue_in(Legalizer *pass, BlockId block, BlockId dominator, Value *values,
                        uint32_t count)
{
    Indices registers = registers_of(pass, values, count);
    build_jump(pass->builder, block, registers.items, registers.count);
    builder_enter(pass->builder, block, dominator);
    EACH(index, registers.count)
        registers.items[index] = build_phi(pass->builder, type_here(pass, registers.items[index]));
    uint32_t taken = 0;
    EACH(index, count)
        values[index] = take_registers(pass, type_here(pass, values[index]), &registers, &taken);
}

/* Branches to a new block if the condition is `stays_if`, else to `other` with the values. */
static void branch_off(Legalizer *pass, Value condition, bool stays_if, BlockId other,
                       const Value *values, uint32_t count)
{
    Builder *builder = pass->builder;
    Indices registers = registers_of(pass, values, count);
    BlockId next = builder_new_block(builder);
    if (stays_if)
        build_edge(builder, next, NO_VALUE, NULL, 0);
    build_edge(builder, other, NO_VALUE, registers.items, registers.count);
    if (!stays_if)
        build_edge(builder, next, NO_VALUE, NULL, 0);
    build_terminator(builder, OP_BRANCH, condition);
    builder_enter(builder, next, builder->block);
}

ControlRegion start_if(Legalizer *pass, Value condition, const Value *otherwise, uint32_t count)
{
    ControlRegion branch = {pass->builder->block, builder_new_block(pass->builder), count};
    branch_off(pass, condition, true, branch.other, otherwise, count);
    return branch;
}

ControlRegion start_else(Legalizer *pass, ControlRegion branch, const Value *values)
{
    Indices registers = registers_of(pass, values, branch.count);
    BlockId join = builder_new_block(pass->builder);
    build_jump(pass->builder, join, registers.items, registers.count);
    builder_enter(pass->builder, branch.other, branch.before);
    return (ControlRegion){branch.before, join, branch.count};
}

ControlRegion start_if_else(Legalizer *pass, Value condition, uint32_t count)
{
    ControlRegion branch = start_if(pass, condition, NULL, 0);
    branch.count = count;
    return branch;
}

void end_if(Legalizer *pass, ControlRegion branch, Value *values)
{
    continue_in(pass, branch.other, branch.before, values, branch.count);
}

ControlRegion start_loop(Legalizer *pass, Value *values, uint32_t count)
{
    ControlRegion loop = {pass->builder->block, builder_new_block(pass->builder), count};
    continue_in(pass, loop.other, loop.before, values, count);
    return loop;
}

void end_loop(Legalizer *pass, ControlRegion loop, Value continues, const Value *values)
{
    branch_off(pass, continues, false, loop.other, values, loop.count);
}
