/* Global value numbering. The builder gives equal pure instructions one value, and this pass adds
 * the rest: instruction combining, phis that pass one value around, loads whose value is at hand
 * from an earlier access or from a constant, and stores of the value that is there already.
 *
 * It always rewrites, so the passes after it can tell equal values by their numbers. Needs memory
 * SSA and alias analysis. */
#include "analysis/redundant_phis.h"
#include "opt/passes.h"
#include "rewrite/combine.h"
#include "rewrite/load_forwarding.h"

static Value number_instruction(Rewriter *rewriter, Forwarder *forwarder, Value old)
{
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    if (is_simple_access(instruction))
        return forward_access(forwarder, old);
    if (!COMBINING_RULES[instruction->opcode])
        return rewriter_copy(rewriter, old);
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
    rewriter_finish(&rewriter);
    return true;
}
