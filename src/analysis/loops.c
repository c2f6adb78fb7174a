/* Each loop is found by walking back from its latches to its header, the inner ones first. A loop
 * that is met on the way is passed in one step, through a union-find forest. */
#include "analysis/loops.h"

#include "analysis/uses.h"
#include "ir/cfg.h"

typedef struct {
    const Body *body;
    Arena *scratch;
    BlockId *headers;   /* by block: of the innermost loop that holds it, itself apart; or 0 */
    BlockId *outermost; /* likewise, of the outermost found so far */
    uint32_t *sizes;    /* by header: the loops within it, itself included */
    Indices pending;
} Search;

static BlockId find_outermost(Search *search, BlockId block)
{
    BlockId *outermost = search->outermost;
    for (; outermost[block]; block = outermost[block])
        if (outermost[outermost[block]])
            outermost[block] = outermost[outermost[block]];
    return block;
}

static void find_members(Search *search, BlockId header)
{
    const Body *body = search->body;
    search->sizes[header]++;
    EACH(index, block_at(body, header)->predecessor_count)
        if (incoming_edge(body, header, index)->source >= header)
            PUSH(search->scratch, search->pending, incoming_edge(body, header, index)->source);
    while (search->pending.count) {
        BlockId block = find_outermost(search, POP(search->pending));
        if (block == header)
            continue;
        search->headers[block] = search->outermost[block] = header;
        search->sizes[header] += search->sizes[block];
        EACH(index, block_at(body, block)->predecessor_count)
            PUSH(search->scratch, search->pending, incoming_edge(body, block, index)->source);
    }
}

/* The incoming edges are in the order of their sources, so back edges come last. */
static const Edge *only_back_edge(const Body *body, BlockId header)
{
    uint32_t count = block_at(body, header)->predecessor_count;
    return incoming_edge(body, header, count - 2)->source < header
               ? incoming_edge(body, header, count - 1)
               : NULL;
}

/* Each loop takes the next free stretch of its parent's numbers. `end` counts up to its place. */
static void number_loops(Loops *loops, const Search *search)
{
    const Body *body = search->body;
    loops->items[NO_LOOP] = (Loop){.end = 1};
    EACH_BLOCK(block, body) {
        LoopId parent = loops->innermost[block] = loops->innermost[search->headers[block]];
        if (!block_at(body, block)->is_loop_header)
            continue;
        LoopId id = loops->innermost[block] = loops->items[parent].end;
        loops->items[parent].end += search->sizes[block];
        loops->items[id] = (Loop){.header = block,
                                  .latch = only_back_edge(body, block),
                                  .parent = parent,
                                  .end = id + 1,
                                  .depth = loops->items[parent].depth + 1};
    }
    for (LoopId id = loops->count; --id > NO_LOOP;) {
        Loop *parent = &loops->items[loops->items[id].parent];
        parent->height = max_u32(parent->height, loops->items[id].height + 1);
    }
}

static void link_blocks(Loops *loops, const Search *search)
{
    BlockId *following = NEW(search->scratch, BlockId, loops->count);
    loops->next_block = NEW_UNSET(search->scratch, BlockId, search->body->blocks.count);
    loops->work = 0;
    for (BlockId id = search->body->blocks.count; id-- > 0;) {
        const Block *block = block_at(search->body, id);
        loops->next_block[id] = following[loops->innermost[id]];
        following[loops->innermost[id]] = id;
        loops->work += (block->end - block->first) * block_frequency(loops, id);
    }
}

const Loops *find_loops(Analyses *analyses)
{
    if (analyses->cached.loops)
        return analyses->cached.loops;
    const Body *body = analyses->body;
    Arena *scratch = analyses->function->scratch;
    Loops *loops = NEW(scratch, Loops, 1);
    bool is_irreducible = false;
    EACH_BLOCK(block, body) {
        loops->count += block_at(body, block)->is_loop_header;
        is_irreducible |= block_at(body, block)->is_irreducible;
    }
    loops->count = is_irreducible ? 1 : loops->count + 1;
    loops->items = NEW(scratch, Loop, loops->count);
    loops->innermost = NEW(scratch, LoopId, body->blocks.count);
    loops->items[NO_LOOP].end = 1;
    loops->work = body->instructions.count;
    if (loops->count > 1) {
        Search search = {body, scratch, NEW(scratch, BlockId, body->blocks.count),
                         NEW(scratch, BlockId, body->blocks.count),
                         .sizes = NEW(scratch, uint32_t, body->blocks.count)};
        for (BlockId block = body->blocks.count; block-- > 0;)
            if (block_at(body, block)->is_loop_header)
                find_members(&search, block);
        number_loops(loops, &search);
        link_blocks(loops, &search);
    }
    return analyses->cached.loops = loops;
}

bool is_invariant(Analyses *analyses, LoopId loop, Value value)
{
    return value_index(value) == NO_VALUE ||
           !loop_contains(find_loops(analyses), loop, defining_blocks(analyses)[value]);
}

const Edge *exit_edge(const Body *body, const Loops *loops, LoopId loop, BlockId block)
{
    if (block_terminator(body, block)->opcode != OP_BRANCH)
        return NULL;
    const Edge *edges = outgoing_edge(body, block, 0);
    bool first_stays = loop_contains(loops, loop, edges[0].target);
    return first_stays != loop_contains(loops, loop, edges[1].target) ? &edges[first_stays] : NULL;
}

Value initial_value(const Body *body, const Loop *loop, Value phi)
{
    const Block *header = block_at(body, loop->header);
    Value initial = NO_VALUE;
    EACH(index, header->predecessor_count) {
        const Edge *edge = incoming_edge(body, loop->header, index);
        if (edge->source >= loop->header)
            break;
        Value argument = edge_arguments(body, edge).items[phi - header->first];
        if (initial != NO_VALUE && argument != initial)
            return NO_VALUE;
        initial = argument;
    }
    return initial;
}
