/* Global value numbering. The builder gives equal pure instructions one value, and this pass adds
 * the rest: instruction combining, phis that pass one value around, loads whose value is at hand
 * from an earlier access or from a constant, and stores of the value that is there already.
 *
 * It leaves no two equal values, so the passes after it can tell those by their numbers. Needs
 * memory SSA and alias analysis. */
#include "analysis/redundant_phis.h"
#include "opt/passes.h"
#include "rewrite/combine.h"
#include "rewrite/load_forwarding.h"

/* The most threads that a block can have while this function runs; 0 if it does not say. */
static uint64_t most_threads(const Symbol *symbol)
{
    const LaunchBounds *bounds = symbol->function.bounds;
    if (!bounds ||
        (symbol->attributes & (FUNCTION_KERNEL | FUNCTION_MAY_BE_CALLED)) != FUNCTION_KERNEL)
        return 0;
    const uint32_t *sizes =
        bounds->required_threads[0] ? bounds->required_threads : bounds->max_threads;
    uint64_t threads = sizes[0];
    for (uint32_t axis = 1; axis < 3; axis++)
        threads = min_u64(threads * max_u32(sizes[axis], 1), UINT32_MAX);
    return threads;
}

/* A thread's index learns the kernel's launch bounds here, since a callee may have read it. */
static Value copy_intrinsic(Rewriter *rewriter, Value old)
{
    Instruction read = rewriter->old->instructions.items[old];
    uint64_t threads = most_threads(rewriter->builder.function->symbol);
    if (!threads || !spec_intrinsic(rewriter->analyses->target->spec, read.c)->is_thread_index)
        return rewriter_copy(rewriter, old);
    uint32_t bits = max_u32(bit_length(threads - 1), 1);
    read.detail = (uint8_t)(read.detail ? min_u32(read.detail, bits) : bits);
    Values operands = rewriter_list(rewriter, &read);
    return build_list(&rewriter->builder, read, operands.items, operands.count);
}

static Value number_instruction(Rewriter *rewriter, Forwarder *forwarder, Value old)
{
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    if (is_simple_access(instruction))
        return forward_access(forwarder, old);
    if (!COMBINING_RULES[instruction->opcode])
        return instruction->opcode == OP_TARGET ? copy_intrinsic(rewriter, old)
                                                : rewriter_copy(rewriter, old);
    Instruction copy = rewriter_instruction(rewriter, old);
    return build_combined(&rewriter->builder, &copy);
}

static void bypass_phis(Rewriter *rewriter, const Value *equals)
{
    const Block *block = block_at(rewriter->old, rewriter->block);
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        if (rewriter->uses[phi] && equals[phi] != phi)
            rewriter_map(rewriter, phi, rewriter_value(rewriter, equals[phi]));
}

bool number_values(Function *function, Analyses *analyses)
{
    Rewriter rewriter;
    Forwarder forwarder;
    const Value *equals = find_redundant_phis(analyses);
    rewriter_start(&rewriter, function, analyses);
    forwarder_start(&forwarder, &rewriter);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_phis(&rewriter);
        if (equals)
            bypass_phis(&rewriter, equals);
        for (Value value; (value = rewriter_next(&rewriter));)
            rewriter_map(&rewriter, value, number_instruction(&rewriter, &forwarder, value));
        rewriter_terminator(&rewriter);
    }
    return rewriter_finish_if_changed(&rewriter);
}
