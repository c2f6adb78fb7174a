#include "ir/cfg.h"

/* Lengauer and Tarjan's algorithm, with path compression. A vertex is a block's number in the
 * depth-first search, from 1; 0 is none. */
typedef struct {
    BlockId block;
    uint32_t parent, semidominator, dominator;
    uint32_t ancestor, best;
    uint32_t bucket, next_in_bucket;
    uint32_t other_predecessors; /* a list of them, without its parent */
    uint32_t predecessor_count;
    uint32_t next_edge, edges_left;
    uint32_t subtree_size, place, next_free_place;
} Vertex;

/* A node of a linked list. A list is the index of its head, from 1. */
typedef struct {
    uint32_t source, next;
} Predecessor;

typedef struct {
    Body *body;
    Vertex *vertices;
    uint32_t count;
    uint32_t *vertex_of; /* by block */
    uint32_t *postorder; /* vertices */
    Predecessor *predecessors;
    uint32_t *stack;
} Search;

/* The successor that is searched last comes first in reverse postorder. So successors are tried
 * from the latest block to the earliest, which keeps blocks close to their source order. The search
 * starts at the edge that this returns, and goes backwards cyclically. */
static uint32_t first_edge_to_try(const Body *body, const Block *block)
{
    if (block->edge_count < 2)
        return 0;
    uint32_t last = block->edge_count - 1;
    const Edge *edges = &body->edges.items[block->first_edge];
    bool first_is_latest =
        block_at(body, edges[0].target)->first > block_at(body, edges[last].target)->first;
    return first_is_latest ? 0 : last;
}

static void search_depth_first(Search *search)
{
    const Body *body = search->body;
    uint32_t count = 0, finished = 0, predecessor_count = 0, current = 0;
    for (BlockId found = ENTRY_BLOCK; found != NO_BLOCK;) {
        const Block *block = block_at(body, found);
        search->vertex_of[found] = ++count;
        Vertex *vertex = &search->vertices[count];
        *vertex = (Vertex){.block = found,
                           .parent = current,
                           .predecessor_count = current != 0,
                           .next_edge = first_edge_to_try(body, block),
                           .edges_left = block->edge_count};
        current = count;
        for (found = NO_BLOCK; found == NO_BLOCK;) {
            if (vertex->edges_left-- == 0) {
                search->postorder[finished++] = current;
                if ((current = vertex->parent) == 0)
                    break;
                vertex = &search->vertices[current];
                block = block_at(body, vertex->block);
                continue;
            }
            BlockId target = body->edges.items[block->first_edge + vertex->next_edge].target;
            vertex->next_edge = (vertex->next_edge ? vertex->next_edge : block->edge_count) - 1;
            if (search->vertex_of[target] == 0) {
                found = target;
                break;
            }
            Vertex *known = &search->vertices[search->vertex_of[target]];
            search->predecessors[predecessor_count++] =
                (Predecessor){current, known->other_predecessors};
            known->other_predecessors = predecessor_count;
            known->predecessor_count++;
        }
    }
    search->count = count;
}

OUT_OF_LINE static void compress_path(Search *search, uint32_t start)
{
    Vertex *vertices = search->vertices;
    uint32_t depth = 0;
    for (uint32_t v = start; vertices[vertices[v].ancestor].ancestor; v = vertices[v].ancestor)
        search->stack[depth++] = v;
    while (depth > 0) {
        Vertex *vertex = &vertices[search->stack[--depth]];
        const Vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->best].semidominator < vertices[vertex->best].semidominator)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
}

/* Lengauer and Tarjan's EVAL: the vertex with the least semidominator on the path above `start`,
 * which is already linked. */
static inline uint32_t least_above(Search *search, uint32_t start)
{
    const Vertex *vertices = search->vertices;
    if (vertices[vertices[start].ancestor].ancestor)
        compress_path(search, start);
    return vertices[start].best;
}

static void find_dominators(Search *search)
{
    Vertex *vertices = search->vertices;
    for (uint32_t v = search->count; v > 0; v--) {
        Vertex *vertex = &vertices[v];
        for (uint32_t next = vertex->bucket; next != 0; next = vertices[next].next_in_bucket) {
            uint32_t best = least_above(search, next);
            vertices[next].dominator = vertices[best].semidominator < v ? best : v;
        }
        uint32_t least = vertex->parent;
        for (uint32_t next = vertex->other_predecessors; next != 0;) {
            Predecessor entry = search->predecessors[next - 1];
            least = min_u32(least, entry.source <= v
                                       ? entry.source
                                       : vertices[least_above(search, entry.source)].semidominator);
            next = entry.next;
        }
        vertex->semidominator = vertex->dominator = least;
        vertex->best = v;
        vertex->ancestor = vertex->parent;
        /* A parent that is the semidominator is the dominator too. */
        if (least != vertex->parent) {
            vertex->next_in_bucket = vertices[least].bucket;
            vertices[least].bucket = v;
        }
    }
    for (uint32_t v = 2; v <= search->count; v++)
        if (vertices[v].dominator != vertices[v].semidominator)
            vertices[v].dominator = vertices[vertices[v].dominator].dominator;
}

/* Numbers the blocks in a preorder of the dominator tree. Each takes the next free range within its
 * immediate dominator's, with room for its own subtree. */
static void place_blocks(Search *search, Arena *scratch)
{
    Body *body = search->body;
    Vertex *vertices = search->vertices;
    const Block *blocks = COPY_ITEMS(scratch, body->blocks);
    body->blocks.count = search->count;
    for (uint32_t v = search->count; v > 0; v--)
        vertices[vertices[v].dominator].subtree_size += ++vertices[v].subtree_size;
    uint32_t predecessor_count = 0;
    for (uint32_t index = search->count; index-- > 0;) {
        Vertex *vertex = &vertices[search->postorder[index]];
        Vertex *dominator = &vertices[vertex->dominator];
        BlockId place = vertex->place = dominator->next_free_place;
        dominator->next_free_place += vertex->subtree_size;
        vertex->next_free_place = place + 1;

        Block *block = block_at(body, place);
        *block = blocks[vertex->block];
        block->is_loop_header = block->is_irreducible = false;
        block->dominator = dominator->place;
        block->subtree_end = place + vertex->subtree_size;
        block->first_incoming = predecessor_count;
        block->predecessor_count = 0;
        predecessor_count += vertex->predecessor_count;
    }
    body->incoming.count = predecessor_count;
}

static void renumber_edges(const Search *search)
{
    const Body *body = search->body;
    EACH_BLOCK(source, body) {
        uint32_t index = block_at(body, source)->first_edge;
        for (uint32_t end = index + block_at(body, source)->edge_count; index < end; index++) {
            Edge *edge = &body->edges.items[index];
            BlockId place = search->vertices[search->vertex_of[edge->target]].place;
            Block *target = block_at(body, place);
            edge->source = source;
            edge->target = place;
            body->incoming.items[target->first_incoming + target->predecessor_count++] = index;
            if (place > source)
                continue;
            if (dominates(body, place, source))
                target->is_loop_header = true;
            else
                target->is_irreducible = true;
        }
    }
}

void order_blocks(Function *function)
{
    Arena *scratch = function->scratch;
    Body *body = &function->body;
    uint32_t count = body->blocks.count;
    body->incoming.count = 0;
    Block *entry = block_at(body, ENTRY_BLOCK);
    if (entry->edge_count == 0) {
        *entry = (Block){entry->first, entry->end, .dominator = NO_BLOCK, .subtree_end = 1};
        body->blocks.count = 1;
        return;
    }
    Search search = {
        .body = body,
        .vertices = NEW_UNSET(scratch, Vertex, count + 1),
        .vertex_of = NEW(scratch, uint32_t, count),
        .postorder = NEW_UNSET(scratch, uint32_t, count),
        .predecessors = NEW_UNSET(scratch, Predecessor, body->edges.count),
        .stack = NEW_UNSET(scratch, uint32_t, count),
    };
    search.vertices[0] = (Vertex){.place = NO_BLOCK};
    RESERVE(function->arena, body->incoming, body->edges.count);
    search_depth_first(&search);
    find_dominators(&search);
    place_blocks(&search, scratch);
    renumber_edges(&search);
}

void swap_branch_edges(const Body *body, BlockId block)
{
    uint32_t first = block_at(body, block)->first_edge;
    Edge *edges = &body->edges.items[first], old[] = {edges[0], edges[1]};
    assert(old[0].target != old[1].target);
    EACH(way, 2) {
        uint32_t *entry = &body->incoming.items[block_at(body, old[way].target)->first_incoming];
        while (*entry != first + way)
            entry++;
        *entry = first + !way;
        edges[!way] = old[way];
    }
}
