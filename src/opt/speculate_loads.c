/* Turns a load through a select of pointers, as std::min gives, into a choice of two loads. The
 * select would keep the allocas among them from SROA. */
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { DEEPEST = 3 };

static bool may_choose_alloca(const Body *body, Value pointer, uint32_t depth)
{
    const Instruction *source = at(body, pointer);
    if (source->opcode == OP_PTRADD && value_is_constant(source->b))
        source = at(body, source->a);
    if (source->opcode != OP_SELECT || depth == 0)
        return source->opcode == OP_ALLOCA;
    return may_choose_alloca(body, source->b, depth - 1) ||
           may_choose_alloca(body, source->c, depth - 1);
}

typedef struct {
    Rewriter rewriter;
    Value prologue_end; /* splitting the entry block before this would make its allocas dynamic */
} Splitting;

static bool is_chosen_load(const Splitting *pass, const Body *body, BlockId block, Value value)
{
    const Instruction *load = &body->instructions.items[value];
    return load->opcode == OP_LOAD && opcode_of(body, load->a) == OP_SELECT &&
           access_is_simple(load->access) && (block != ENTRY_BLOCK || value > pass->prologue_end) &&
           may_choose_alloca(body, load->a, DEEPEST);
}

/* It takes a branch, since the pointer that is not chosen may be invalid. */
static Value visit(Rewriter *rewriter, Value old)
{
    Builder *builder = &rewriter->builder;
    if (!is_chosen_load((Splitting *)rewriter, rewriter->old, rewriter->block, old))
        return rewriter_copy(rewriter, old);
    Instruction load = *at(rewriter->old, old);
    Instruction choice = rewriter_instruction(rewriter, load.a);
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

bool speculate_loads(Function *function, Analyses *analyses)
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
            if (!is_chosen_load(&pass, body, block, value) || !use_counts(analyses)[value])
                continue;
            rewriter_run(&pass.rewriter, function, analyses, visit);
            return true;
        }
    }
    return false;
}
