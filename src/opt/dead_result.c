/* A function whose result no caller uses returns undef, so that what computed it can go. Needs the
 * facts from its callers. */
#include "analysis/call_sites.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

bool drop_dead_result(Function *function, Analyses *analyses)
{
    const CallFacts *callers = facts_from_callers(analyses);
    Type type = function->symbol->function.signature.result.type;
    if (!callers || callers->uses_result || type == TYPE_VOID)
        return false;
    Rewriter rewriter;
    rewriter_start(&rewriter, function, analyses);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_copy_block(&rewriter);
        if (block_terminator(rewriter.old, block)->opcode == OP_RETURN)
            rewriter_terminator_on(&rewriter, constant_undef(function, type));
        else
            rewriter_terminator(&rewriter);
    }
    rewriter_finish(&rewriter);
    return true;
}
