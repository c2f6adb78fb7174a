#include "ir/cfg.h"

/* Lengauer and Tarjan's algorithm, with path compression. A vertex is a block's number in the
 * depth-first search, from 1; 0 is none. */
typedef struct {
    BlockId block;
    uint32_t parent, semidominator, dominator;
    uint32_t ancestor, best;
    uint32_t bucket, next_in_bucket;
    uint32_t edges_tried;
    uint32_t subtree_size, place, next_free_place;
} Vertex;

typedef struct {
    const Body *body;
    Vertex *vertices;
    uint32_t count;
    uint32_t *vertex_of;  /* by block */
    uint32_t *postorder;  /* vertices */
    uint32_t *last_entry; /* by block, the last edge into it, from 1 */
    uint32_t *earlier_entry;
    uint32_t *stack;
} Search;

/* What is searched last comes first in reverse postorder. So the edges are tried from the latest
 * target to the earliest, which keeps blocks close to the order that they were written in. */
static const Edge *edge_to_try(const Body *body, BlockId block, uint32_t tried)
{
    uint32_t count = block_at(body, block)->edge_count;
    const Edge *edges = block_edge(body, block, 0);
    bool first_is_latest =
        block_at(body, edges[0].target)->first > block_at(body, edges[count - 1].target)->first;
    return &edges[first_is_latest ? (count - tried) % count : count - 1 - tried];
}

static void search_depth_first(Search *search)
{
    const Body *body = search->body;
    uint32_t finished = 0;
    search->vertices[1] = (Vertex){.block = ENTRY_BLOCK, .semidominator = 1, .best = 1};
    search->vertex_of[ENTRY_BLOCK] = search->count = 1;
    for (uint32_t current = 1; current != 0;) {
        Vertex *vertex = &search->vertices[current];
        if (vertex->edges_tried == block_at(body, vertex->block)->edge_count) {
            search->postorder[finished++] = current;
            current = vertex->parent;
            continue;
        }
        const Edge *edge = edge_to_try(body, vertex->block, vertex->edges_tried++);
        uint32_t index = (uint32_t)(edge - body->edges.items);
        search->earlier_entry[index] = search->last_entry[edge->target];
        search->last_entry[edge->target] = index + 1;
        if (search->vertex_of[edge->target] == 0) {
            uint32_t next = search->vertex_of[edge->target] = ++search->count;
            search->vertices[next] = (Vertex){
                .block = edge->target, .parent = current, .semidominator = next, .best = next};
            current = next;
        }
    }
}

/* The vertex with the least semidominator on the linked path above `start`. */
static uint32_t evaluate(Search *search, uint32_t start)
{
    Vertex *vertices = search->vertices;
    uint32_t depth = 0;
    for (uint32_t v = start; vertices[v].ancestor && vertices[vertices[v].ancestor].ancestor;
         v = vertices[v].ancestor)
        search->stack[depth++] = v;
    while (depth > 0) {
        Vertex *vertex = &vertices[search->stack[--depth]];
        const Vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->best].semidominator < vertices[vertex->best].semidominator)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].best;
}

static void find_dominators(Search *search)
{
    Vertex *vertices = search->vertices;
    for (uint32_t v = search->count; v > 1; v--) {
        Vertex *vertex = &vertices[v];
        for (uint32_t entry = search->last_entry[vertex->block]; entry != 0;
             entry = search->earlier_entry[entry - 1]) {
            uint32_t source = search->vertex_of[search->body->edges.items[entry - 1].source];
            vertex->semidominator =
                min_u32(vertex->semidominator, vertices[evaluate(search, source)].semidominator);
        }
        vertex->next_in_bucket = vertices[vertex->semidominator].bucket;
        vertices[vertex->semidominator].bucket = v;
        vertex->ancestor = vertex->parent;

        Vertex *parent = &vertices[vertex->parent];
        for (; parent->bucket != 0; parent->bucket = vertices[parent->bucket].next_in_bucket) {
            Vertex *waiting = &vertices[parent->bucket];
            uint32_t best = evaluate(search, parent->bucket);
            waiting->dominator =
                vertices[best].semidominator < waiting->semidominator ? best : vertex->parent;
        }
    }
    for (uint32_t v = 2; v <= search->count; v++)
        if (vertices[v].dominator != vertices[v].semidominator)
            vertices[v].dominator = vertices[vertices[v].dominator].dominator;
}

/* Each block takes the next free stretch of its dominator's, with room for its own subtree. */
static void assign_places(Search *search)
{
    Vertex *vertices = search->vertices;
    for (uint32_t v = search->count; v > 0; v--)
        vertices[vertices[v].dominator].subtree_size += ++vertices[v].subtree_size;
    for (uint32_t index = search->count; index-- > 0;) {
        Vertex *vertex = &vertices[search->postorder[index]];
        vertex->place = vertices[vertex->dominator].next_free_place;
        vertices[vertex->dominator].next_free_place += vertex->subtree_size;
        vertex->next_free_place = vertex->place + 1;
    }
}

static void renumber(Function *function, const Search *search)
{
    Body *body = &function->body;
    const Vertex *vertices = search->vertices;
    const Block *blocks =
        arena_copy(function->scratch, body->blocks.items, body->blocks.count * sizeof(Block));
    body->blocks.count = search->count;
    for (uint32_t v = 1; v <= search->count; v++) {
        const Vertex *vertex = &vertices[v];
        Block *block = block_at(body, vertex->place);
        *block = blocks[vertex->block];
        block->dominator = v == 1 ? NO_BLOCK : vertices[vertex->dominator].place;
        block->subtree_end = vertex->place + vertex->subtree_size;
        block->is_loop_header = block->is_irreducible = false;
        block->entry_count = 0;
        EACH(index, block->edge_count) {
            Edge *edge = block_edge(body, vertex->place, index);
            edge->source = vertex->place;
            edge->target = vertices[search->vertex_of[edge->target]].place;
        }
    }
}

void list_entries(Function *function)
{
    Body *body = &function->body;
    EACH_BLOCK(block, body)
        EACH(index, block_at(body, block)->edge_count)
            block_at(body, block_edge(body, block, index)->target)->entry_count++;
    uint32_t total = 0;
    EACH_BLOCK(block, body) {
        block_at(body, block)->first_entry = total;
        total += block_at(body, block)->entry_count;
        block_at(body, block)->entry_count = 0;
    }
    body->entries.count = 0;
    RESERVE(function->arena, body->entries, total);
    body->entries.count = total;
    EACH_BLOCK(block, body) {
        EACH(index, block_at(body, block)->edge_count) {
            BlockId to = block_edge(body, block, index)->target;
            Block *target = block_at(body, to);
            body->entries.items[target->first_entry + target->entry_count++] =
                block_at(body, block)->first_edge + index;
            target->is_loop_header |= dominates(body, to, block);
            target->is_irreducible |= to < block && !dominates(body, to, block);
        }
    }
}

void order_blocks(Function *function)
{
    Arena *scratch = function->scratch;
    const Body *body = &function->body;
    uint32_t count = body->blocks.count;
    Search search = {
        .body = body,
        .vertices = NEW_UNSET(scratch, Vertex, count + 1),
        .vertex_of = NEW(scratch, uint32_t, count),
        .postorder = NEW_UNSET(scratch, uint32_t, count),
        .last_entry = NEW(scratch, uint32_t, count),
        .earlier_entry = NEW_UNSET(scratch, uint32_t, body->edges.count),
        .stack = NEW_UNSET(scratch, uint32_t, count),
    };
    search.vertices[0] = (Vertex){0};
    search_depth_first(&search);
    find_dominators(&search);
    assign_places(&search);
    renumber(function, &search);
    list_entries(function);
}

BlockId *find_blocks_of_values(const Function *function)
{
    const Body *body = &function->body;
    BlockId *blocks = NEW_UNSET(function->scratch, BlockId, body->instructions.count);
    memset(blocks, 0xFF, body->instructions.count * sizeof *blocks);
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            blocks[value] = block;
    return blocks;
}
