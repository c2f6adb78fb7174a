#include "ir/cycles.h"

/* A cycle through a block has an edge that goes backwards over it. */
const uint32_t *number_cycles(const Body *body, Arena *arena)
{
    uint32_t *cycles = NEW_UNSET(arena, uint32_t, body->blocks.count), count = 0;
    BlockId end = 0;
    EACH_BLOCK(block, body) {
        uint32_t edges = block_at(body, block)->predecessor_count;
        BlockId last = edges ? incoming_edge(body, block, edges - 1)->source : NO_BLOCK;
        if (edges && last >= block) {
            count += block >= end;
            end = max_u32(end, last + 1);
        }
        cycles[block] = block < end ? count : 0;
    }
    return cycles;
}
