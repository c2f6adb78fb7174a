/* The copies that an edge makes for its target's phis run before the branch, whichever way that
 * goes. So that those of a loop's exit do not run on every turn, it gets a block of its own. */
#include "ir/cfg.h"
#include "opt/opt.h"

static void split_edge(Function *function, BlockId source, uint32_t index)
{
    Body *body = &function->body;
    Edge edge = *block_edge(body, source, index);
    BlockId middle = function_add_block(function);
    Location location = block_terminator(body, source)->location;
    Value jump = function_append(function, (Instruction){.opcode = OP_JUMP, .location = location});
    block_at(body, middle)->first = jump;
    block_at(body, middle)->end = jump + 1;
    block_edge(body, source, index)->target = middle;
    function_add_edge(function, (Edge){middle, edge.target, edge.arguments, NO_VALUE});
}

void split_loop_exits(Function *function, const Target *target)
{
    (void)target;
    const Body *body = &function->body;
    uint32_t count = body->blocks.count;
    EACH(block, body_has(body, OP_PHI) ? count : 0) {
        EACH(way, block_terminator(body, block)->opcode == OP_BRANCH ? 2U : 0U) {
            BlockId exit = block_edge(body, block, way)->target;
            if (exit > block && block_at(body, exit)->phi_count > 0 &&
                block_edge(body, block, !way)->target <= block)
                split_edge(function, block, way);
        }
    }
    if (body->blocks.count > count)
        order_blocks(function);
}
