/* Makes one alloca of two when one is copied whole to the other, and neither is written while the
 * other may yet be read. It is Chaitin's coalescing of registers, applied to the stack. Needs the
 * liveness of allocas. */
#include "analysis/alloca_liveness.h"
#include "analysis/objects.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

typedef struct {
    Rewriter rewriter;
    AllocaLiveness liveness;
    Indices copies;
    /* By the place of an alloca among those that are followed. */
    AllocaSet conflicts[MOST_FOLLOWED_ALLOCAS]; /* what is live where it is written */
    AllocaSet classes[MOST_FOLLOWED_ALLOCAS];   /* what it is one with, itself included */
} Coalescer;

static bool is_movable(Analyses *analyses, const Instruction *copy, Value alloca)
{
    return covers_alloca(analyses->function->types, analyses->body, copy, alloca) &&
           defining_blocks(analyses)[alloca] == ENTRY_BLOCK &&
           !(object_usage(analyses, alloca) & (OBJECT_CAPTURED | OBJECT_COMPARED));
}

static bool is_whole_copy(Analyses *analyses, const Instruction *copy)
{
    return opcode_is_copy(copy->opcode) &&
           type_of(analyses->body, copy->a) == type_of(analyses->body, copy->b) &&
           is_movable(analyses, copy, copy->a) && is_movable(analyses, copy, copy->b);
}

static void find_conflicts(Coalescer *pass, Analyses *analyses)
{
    const Body *body = analyses->body;
    find_alloca_liveness(&pass->liveness);
    EACH_BLOCK(block, body) {
        AllocaSet live = live_on_exit(&pass->liveness, block);
        for (Value value = block_at(body, block)->end; value-- > block_at(body, block)->first;) {
            AllocaEffects effects = alloca_effects(&pass->liveness, value);
            AllocaSet others = effects.written && is_whole_copy(analyses, at(body, value))
                                   ? live & ~effects.read
                                   : live | effects.read | effects.written;
            for (AllocaSet rest = effects.written; rest; rest &= rest - 1)
                pass->conflicts[trailing_zeros(rest)] |= others;
            live = live_before(effects, live);
        }
    }
}

/* Empty if the value is no alloca that is followed. */
static AllocaSet class_of(const Coalescer *pass, Value value)
{
    uint32_t number = pass->liveness.numbers[value_index(value)];
    return number ? pass->classes[number - 1] : 0;
}

static bool try_joining(Coalescer *pass, AllocaSet a, AllocaSet b)
{
    EACH(index, pass->liveness.count)
        if (a != b && pass->conflicts[index] & (a >> index & 1 ? b : b >> index & 1 ? a : 0))
            return false;
    EACH(index, pass->liveness.count)
        if ((a | b) >> index & 1)
            pass->classes[index] = a | b;
    return true;
}

/* The first member of a class stands for them all. */
static Value build_member_of(Coalescer *pass, Value old, AllocaSet class)
{
    Rewriter *rewriter = &pass->rewriter;
    Instruction alloca = *at(rewriter->old, old);
    for (; class; class &= class - 1) {
        Value member = pass->liveness.allocas[trailing_zeros(class)];
        if (rewriter->values[member])
            return rewriter->values[member];
        alloca.detail = (uint8_t)max_u32(alloca.detail, at(rewriter->old, member)->detail);
    }
    return build(&rewriter->builder, alloca);
}

static Value visit(Rewriter *rewriter, Value old)
{
    Coalescer *pass = (Coalescer *)rewriter;
    const Instruction *instruction = at(rewriter->old, old);
    if (class_of(pass, old))
        return build_member_of(pass, old, class_of(pass, old));
    bool is_gone = false;
    if (opcode_is_lifetime_marker(instruction->opcode))
        is_gone =
            count_ones(class_of(pass, find_pointee(rewriter->analyses, instruction->a).object)) > 1;
    else if (opcode_is_copy(instruction->opcode))
        is_gone = class_of(pass, instruction->a) & class_of(pass, instruction->b);
    return is_gone ? NO_VALUE : rewriter_copy(rewriter, old);
}

bool coalesce_allocas(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    Coalescer pass = {.liveness.analyses = analyses};
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *copy = &body->instructions.items[value];
            if (is_whole_copy(analyses, copy) && follow_alloca(&pass.liveness, copy->a) &&
                follow_alloca(&pass.liveness, copy->b))
                PUSH(function->scratch, pass.copies, value);
        }
    }
    if (pass.copies.count == 0)
        return false;
    find_conflicts(&pass, analyses);
    EACH(index, pass.liveness.count)
        pass.classes[index] = UINT64_C(1) << index;
    bool has_joined = false;
    EACH(index, pass.copies.count) {
        const Instruction *copy = at(body, pass.copies.items[index]);
        has_joined |= try_joining(&pass, class_of(&pass, copy->a), class_of(&pass, copy->b));
    }
    if (has_joined)
        rewriter_run(&pass.rewriter, function, analyses, visit);
    return has_joined;
}
