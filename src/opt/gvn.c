/* Global value numbering. The builder gives equal pure instructions one value, and this pass adds
 * the rest: instruction combining, phis that pass one value around, loads whose value is at hand
 * from an earlier access or from a constant, stores of the value that is there already, and tests
 * of an address space that is known.
 *
 * It leaves no two equal values, so the passes after it can tell those by their numbers. Needs
 * memory SSA and alias analysis. */
#include "analysis/redundant_phis.h"
#include "analysis/spaces.h"
#include "ir/calls.h"
#include "opt/passes.h"
#include "rewrite/combine.h"
#include "rewrite/load_forwarding.h"

/* The most threads that a block can have along an axis; 0 if the kernel does not say. */
static uint64_t most_threads(const LaunchBounds *bounds, uint32_t axis)
{
    if (bounds->required_threads[0] && axis)
        return max_u32(bounds->required_threads[axis - 1], 1);
    const uint32_t *sizes =
        bounds->required_threads[0] ? bounds->required_threads : bounds->max_threads;
    uint64_t threads = sizes[0];
    for (uint32_t index = 1; index < 3; index++)
        threads = min_u64(threads * max_u32(sizes[index], 1), UINT32_MAX);
    return threads;
}

/* A thread's index and the block's size learn the kernel's launch bounds here, since a callee may
 * have read them. */
static Value copy_intrinsic(Rewriter *rewriter, Value old)
{
    Function *function = rewriter->builder.function;
    const LaunchBounds *bounds = function->symbol->function.bounds;
    if (!bounds || !is_only_launched(function))
        return rewriter_copy(rewriter, old);
    Instruction read = rewriter->old->instructions.items[old];
    const Intrinsic *intrinsic = spec_intrinsic(rewriter->analyses->target->spec, read.c);
    uint64_t threads = most_threads(bounds, intrinsic->axis);
    if (!threads || !(intrinsic->is_thread_index || intrinsic->is_block_size))
        return rewriter_copy(rewriter, old);
    uint64_t greatest = threads - intrinsic->is_thread_index;
    bool is_exact = intrinsic->is_block_size && intrinsic->axis && bounds->required_threads[0];
    if (is_exact || greatest == 0)
        return constant_bits(function, read.type, greatest);
    read.detail = (uint8_t)min_u32(read.detail ? read.detail : UINT8_MAX, bit_length(greatest));
    Values operands = rewriter_list(rewriter, &read);
    return build_list(&rewriter->builder, read, operands.items, operands.count);
}

/* Libraries choose between whole algorithms by such tests. `facts` is filled in on first use. */
static Value number_intrinsic(Rewriter *rewriter, SpaceFacts *facts, Value old)
{
    Analyses *analyses = rewriter->analyses;
    const Instruction *call = &rewriter->old->instructions.items[old];
    if (!is_space_test(analyses->target, call) || !has_inferable_spaces(analyses->target))
        return copy_intrinsic(rewriter, old);
    if (!facts->of_instructions)
        *facts = infer_spaces_early(analyses);
    bool answer;
    return answer_space_test(analyses, facts, call, &answer)
               ? constant_bits(rewriter->builder.function, TYPE_I1, answer)
               : rewriter_copy(rewriter, old);
}

static Value number_instruction(Rewriter *rewriter, Forwarder *forwarder, SpaceFacts *facts,
                                Value old)
{
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    if (is_simple_access(instruction))
        return forward_access(forwarder, old);
    if (!COMBINING_RULES[instruction->opcode])
        return instruction->opcode == OP_TARGET ? number_intrinsic(rewriter, facts, old)
                                                : rewriter_copy(rewriter, old);
    Instruction copy = rewriter_instruction(rewriter, old);
    return build_combined(&rewriter->builder, &copy, rewriter->analyses->target->modes);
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
    SpaceFacts facts = {0};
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
            rewriter_map(&rewriter, value,
                         number_instruction(&rewriter, &forwarder, &facts, value));
        rewriter_terminator(&rewriter);
    }
    return rewriter_finish_if_changed(&rewriter);
}
