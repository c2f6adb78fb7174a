/* A load through a choice of pointers, as std::min gives, keeps the allocas among them in memory.
 * A choice of loads does not. */
#include "ir/rebuild.h"
#include "opt/flow.h"

enum { DEEPEST = 3 };

static bool may_choose_alloca(const Body *body, Value pointer, uint32_t depth)
{
    const Instruction *source = at(body, pointer);
    /* An alloca that the inliner has moved is reached by one step more. */
    EACH(step, 2)
        if (source->opcode == OP_PTRADD && value_is_constant(source->b))
            source = at(body, source->a);
    if (source->opcode != OP_SELECT || depth == 0)
        return source->opcode == OP_ALLOCA;
    return may_choose_alloca(body, source->b, depth - 1) ||
           may_choose_alloca(body, source->c, depth - 1);
}

typedef struct {
    Rebuild rebuild;
    Value
        prologue_end; /* the entry block may not be parted before this, or its allocas would move */
} Splitting;

static bool is_chosen_load(const Splitting *pass, const Body *body, BlockId block, Value value)
{
    const Instruction *load = &body->instructions.items[value];
    return load->opcode == OP_LOAD && opcode_of(body, load->a) == OP_SELECT &&
           access_is_simple(load->access) && (block != ENTRY_BLOCK || value > pass->prologue_end) &&
           may_choose_alloca(body, load->a, DEEPEST);
}

/* It takes a branch, since the pointer that is not chosen may be invalid. */
static Value visit(Rebuild *rebuild, Value old)
{
    Builder *builder = &rebuild->builder;
    if (!is_chosen_load((Splitting *)rebuild, rebuild->old, rebuild->block, old))
        return rebuild_copy(rebuild, old);
    Instruction load = *at(rebuild->old, old);
    Instruction choice = rebuild_instruction(rebuild, load.a);
    BlockId fork = builder->block, join = builder_new_block(builder), ways[2];
    EACH(way, 2) {
        ways[way] = builder_new_block(builder);
        build_edge(builder, ways[way], NO_VALUE, NULL, 0);
    }
    build_terminator(builder, OP_BRANCH, choice.a);
    EACH(way, 2) {
        builder_enter(builder, ways[way], fork);
        load.a = choice.operands[1 + way];
        Value loaded = build(builder, load);
        build_jump(builder, join, &loaded, 1);
    }
    builder_enter(builder, join, fork);
    return build_phi(builder, load.type);
}

bool split_chosen_loads(Function *function)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_SELECT))
        return false;
    Splitting pass = {.prologue_end = NO_VALUE};
    EACH_INSTRUCTION(value, body, ENTRY_BLOCK) {
        if (opcode_of(body, value) == OP_ALLOCA || opcode_of(body, value) == OP_ARGUMENT)
            pass.prologue_end = value;
    }
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!is_chosen_load(&pass, body, block, value))
                continue;
            rebuild_start(&pass.rebuild, function);
            rebuild_with(&pass.rebuild, visit);
            return true;
        }
    }
    return false;
}
