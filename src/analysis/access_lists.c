#include "analysis/access_lists.h"

#include "analysis/uses.h"

const AccessLists *list_accesses(Analyses *analyses)
{
    if (analyses->cached.accesses)
        return analyses->cached.accesses;
    const Body *body = analyses->body;
    Arena *scratch = analyses->function->scratch;
    const Instruction *instructions = body->instructions.items;
    const uint32_t *uses = use_counts(analyses);
    Value *values = NEW_UNSET(scratch, Value, body->instructions.count);
    uint32_t *starts = NEW_UNSET(scratch, uint32_t, body->blocks.count + 1), count = 0;
    EACH_BLOCK(id, body) {
        const Block *block = block_at(body, id);
        starts[id] = count;
        /* There is no branch, since none could be predicted. */
        for (Value value = block->first + block->phi_count, end = block->end - 1; value < end;
             value++) {
            values[count] = value;
            count += (uses[value] != 0) &
                     opcode_is(instructions[value].opcode, PINNED | READS | WRITES | HAS_EFFECTS);
        }
    }
    starts[body->blocks.count] = count;
    AccessLists *lists = NEW_UNSET(scratch, AccessLists, 1);
    *lists = (AccessLists){values, starts};
    return analyses->cached.accesses = lists;
}
