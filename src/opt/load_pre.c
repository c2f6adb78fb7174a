/* Partial redundancy elimination for loads. A load after a join becomes a phi if each edge into the
 * join has its value at hand from an earlier access. Its address is translated through the join's
 * phis, so `a[i - 1]` finds the last turn's `a[i]`. If only the edge into a loop lacks the value,
 * and the load runs whenever the loop is entered, a load is added on that edge.
 *
 * Needs memory SSA and alias analysis. */
#include "analysis/access_lists.h"
#include "analysis/linear_address.h"
#include "analysis/memory_ssa.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    MOST_EDGES = 4,
    MOST_PHIS = 32,      /* that one block gains */
    LONGEST_WALK = 64,   /* in writes and edges */
    LONGEST_SEARCH = 32, /* in accesses and blocks, up the dominator tree from an edge */
};

/* A simple load or store. */
typedef struct {
    Value value;
    BlockId block;
    Type type;
    uint32_t family;        /* one bit, by a hash of its type and its object */
    LinearAddress *address; /* NULL until it is needed */
} Site;

/* The sites of one block. A barrier or call ends what is known of nearly all memory, so only those
 * before the first are tried as loads, and those after the last as sources. */
typedef struct {
    uint32_t first, head_end, tail, end;
    uint32_t tail_families;
    bool has_barrier;
} BlockSites;

/* A load that becomes a phi. */
typedef struct {
    Value load;
    Value sources[MOST_EDGES];    /* by incoming edge: the access, or NO_VALUE for the added load */
    LinearAddress *added_address; /* NULL if no load is added */
    Value added, phi;             /* in the new body */
} Join;

typedef struct {
    ARRAY(Join) joins;
    const Edge *split; /* its outgoing edge on which loads are added, or NULL */
} BlockPlan;

typedef struct {
    Rewriter rewriter;
    Analyses *analyses;
    Arena *scratch;
    ARRAY(Site) sites; /* in block order */
    BlockSites *blocks;
    BlockPlan *plans; /* by block; NULL until there is a join */
    const Edge *splitting;
} Eliminator;

static uint32_t family_of(const Body *body, const Instruction *access)
{
    Value object = underlying_object(body, access->a);
    uint64_t name = opcode_of(body, object) == OP_ADDRESS ? at(body, object)->c : object;
    return UINT32_C(1) << hash_to_range(name << 32 | accessed_type(body, access), 32);
}

static void list_sites(Eliminator *pass, BlockId block, Values accesses)
{
    const Body *body = pass->analyses->body;
    BlockSites sites = {.first = pass->sites.count, .tail = pass->sites.count};
    EACH(index, accesses.count) {
        Value value = accesses.items[index];
        const Instruction *access = &body->instructions.items[value];
        if (is_simple_load_or_store(access)) {
            Site site = {value, block, accessed_type(body, access), family_of(body, access), NULL};
            PUSH(pass->scratch, pass->sites, site);
            sites.tail_families |= site.family;
        } else if (may_stop_thread(access)) {
            sites.head_end = sites.has_barrier ? sites.head_end : pass->sites.count;
            sites.tail = pass->sites.count;
            sites.tail_families = 0;
            sites.has_barrier = true;
        }
    }
    sites.end = pass->sites.count;
    sites.head_end = sites.has_barrier ? sites.head_end : sites.end;
    pass->blocks[block] = sites;
}

static const LinearAddress *address_of(const Eliminator *pass, Site *site)
{
    if (!site->address) {
        site->address = NEW_UNSET(pass->scratch, LinearAddress, 1);
        linear_start(site->address, 0);
        linear_add_pointer(site->address, pass->analyses->body,
                           at(pass->analyses->body, site->value)->a);
    }
    return site->address;
}

/* What a value is at the start of the edge; NO_VALUE if it is computed only after the join. */
static Value translate_value(const Eliminator *pass, Value value, const Edge *edge)
{
    const Body *body = pass->analyses->body;
    const Block *join = block_at(body, edge->target);
    if (value - join->first < join->phi_count)
        return edge_arguments(body, edge).items[value - join->first];
    return value_is_constant(value) || defining_blocks(pass->analyses)[value] < edge->target
               ? value
               : NO_VALUE;
}

static bool translate(const Eliminator *pass, const LinearAddress *address, const Edge *edge,
                      LinearAddress *result)
{
    const Body *body = pass->analyses->body;
    linear_start(result, address->offset);
    result->base = translate_value(pass, address->base, edge);
    if (!result->base)
        return false;
    if (result->base != address->base)
        linear_add_pointer(result, body, result->base);
    EACH(index, address->count) {
        Term term = address->terms[index];
        term.index = translate_value(pass, term.index, edge);
        if (!term.index)
            return false;
        linear_add_index(result, body, term);
    }
    return linear_is_known(result);
}

/* The last access of the address before the edge is taken, or NULL. */
static const Site *find_source(const Eliminator *pass, const Site *load,
                               const LinearAddress *address, const Edge *edge)
{
    int32_t steps = LONGEST_SEARCH;
    for (BlockId block = edge->source; block != NO_BLOCK && steps-- > 0;
         block = block_at(pass->analyses->body, block)->dominator) {
        const BlockSites *sites = &pass->blocks[block];
        for (uint32_t index = sites->end; index-- > sites->tail && steps-- > 0;) {
            Site *site = &pass->sites.items[index];
            if (site->family == load->family && site->type == load->type &&
                linear_equal(address, address_of(pass, site)))
                return site;
        }
        if (sites->has_barrier)
            break;
    }
    return NULL;
}

static bool is_intact(const Eliminator *pass, const Site *load, Value source, const Edge *edge)
{
    Analyses *analyses = pass->analyses;
    MemoryLocation location = location_of(analyses, at(analyses->body, source));
    location.tags = at(analyses->body, load->value)->c;
    return is_unchanged_since(analyses, &location, memory_on_exit(analyses, edge->source),
                              memory_after(analyses, source), LONGEST_WALK);
}

/* Splitting an edge also diverts any other from the same block to the same join. */
static bool may_add_load(const Eliminator *pass, const Site *load, const Edge *edge)
{
    const Body *body = pass->analyses->body;
    const Block *join = block_at(body, edge->target);
    EACH(index, join->predecessor_count) {
        const Edge *other = incoming_edge(body, edge->target, index);
        if (other != edge && other->source == edge->source)
            return false;
    }
    const Edge *split = pass->plans ? pass->plans[edge->source].split : NULL;
    return join->is_loop_header && edge->source < edge->target && load->block == edge->target &&
           (!split || split == edge);
}

static void try_joining(Eliminator *pass, Site *load, BlockId block)
{
    Analyses *analyses = pass->analyses;
    const Body *body = analyses->body;
    Join join = {.load = load->value};
    const Edge *lacking = NULL;
    LinearAddress address, added;
    uint32_t count = block_at(body, block)->predecessor_count;
    bool has_own_source = false; /* GVN has tried those that dominate the join */
    /* The back edges come last, and rule out most loads. */
    for (uint32_t index = count; index-- > 0;) {
        const Edge *edge = incoming_edge(body, block, index);
        if (!linear_is_known(address_of(pass, load)) ||
            !translate(pass, load->address, edge, &address))
            return;
        const Site *source = find_source(pass, load, &address, edge);
        if (source == load || (!source && (lacking || !may_add_load(pass, load, edge))))
            return;
        if (source) {
            join.sources[index] = source->value;
            has_own_source |= source->block == block || !dominates(body, source->block, block);
        } else {
            lacking = edge;
            added = address;
        }
    }
    EACH(index, count)
        if (!has_own_source ||
            (join.sources[index] &&
             !is_intact(pass, load, join.sources[index], incoming_edge(body, block, index))))
            return;
    MemoryState since = memory_on_entry(analyses, block);
    if (nearest_clobber(analyses, load->value, since, LONGEST_WALK) != since)
        return;
    if (!pass->plans)
        pass->plans = NEW(pass->scratch, BlockPlan, body->blocks.count);
    if (lacking) {
        join.added_address = arena_copy(pass->scratch, &added, sizeof added);
        pass->plans[lacking->source].split = lacking;
    }
    PUSH(pass->scratch, pass->plans[block].joins, join);
}

/* Those of the sites that may be sources for some edges into the join, but not for all. */
static uint32_t families_on_edges(const Eliminator *pass, BlockId join)
{
    const Body *body = pass->analyses->body;
    const Block *block = block_at(body, join);
    uint32_t families = 0;
    EACH(index, block->predecessor_count <= MOST_EDGES && !block->is_irreducible
                    ? block->predecessor_count
                    : 0) {
        BlockId above = incoming_edge(body, join, index)->source;
        for (uint32_t steps = 0; above != block->dominator && steps < LONGEST_SEARCH; steps++) {
            families |= pass->blocks[above].tail_families;
            if (pass->blocks[above].has_barrier)
                break;
            above = block_at(body, above)->dominator;
        }
    }
    return families;
}

/* A load is tried at the nearest join above it. */
static void plan(Eliminator *pass)
{
    const Body *body = pass->analyses->body;
    BlockId *joins = NEW(pass->scratch, BlockId, body->blocks.count);
    uint32_t *families = NEW(pass->scratch, uint32_t, body->blocks.count);
    for (BlockId id = ENTRY_BLOCK + 1; id < body->blocks.count; id++) {
        const Block *block = block_at(body, id);
        joins[id] = block->predecessor_count > 1 ? id : joins[block->dominator];
        families[id] = joins[id] == id                              ? families_on_edges(pass, id)
                       : pass->blocks[block->dominator].has_barrier ? 0
                                                                    : families[block->dominator];
        for (uint32_t index = pass->blocks[id].first; index < pass->blocks[id].head_end; index++) {
            Site *site = &pass->sites.items[index];
            if ((site->family & families[id]) && opcode_of(body, site->value) == OP_LOAD &&
                (!pass->plans || pass->plans[joins[id]].joins.count < MOST_PHIS))
                try_joining(pass, site, joins[id]);
        }
    }
}

static Value build_added_load(Rewriter *rewriter, const Join *join)
{
    Builder *builder = &rewriter->builder;
    Function *function = builder->function;
    const LinearAddress *address = join->added_address;
    Instruction load = *at(rewriter->old, join->load);
    Type type = type_of(rewriter->old, load.a),
         integer = type_without_pointers(function->types, type);
    builder->location = load.location;
    load.a = object_is_variable(address->base)
                 ? constant_address(function, type, address->base & ~SYMBOL_BASE, 0)
                 : rewriter_value(rewriter, address->base);
    EACH(index, address->count) {
        const Term *term = &address->terms[index];
        Value wide =
            build_resize(builder, term->extension, integer, rewriter_value(rewriter, term->index));
        Value bytes =
            build_binary(builder, OP_MUL, wide, constant_bits(function, integer, term->scale));
        load.a = build_binary(builder, OP_PTRADD, load.a, bytes);
    }
    load.a = build_offset(builder, load.a, (int64_t)address->offset);
    return build(builder, load);
}

static void carry(Rewriter *rewriter, const Edge *edge)
{
    const Eliminator *pass = (const Eliminator *)rewriter;
    const Body *old = rewriter->old;
    if (edge == pass->splitting)
        return;
    Values arguments = edge_arguments(old, edge);
    EACH(index, arguments.count)
        if (rewriter->uses[block_at(old, edge->target)->first + index])
            PUSH(pass->scratch, rewriter->arguments,
                 rewriter_value(rewriter, arguments.items[index]));
    const BlockPlan *plan = &pass->plans[edge->target];
    uint32_t place = 0;
    while (plan->joins.count && incoming_edge(old, edge->target, place) != edge)
        place++;
    EACH(index, plan->joins.count) {
        const Join *join = &plan->joins.items[index];
        Value source = join->sources[place];
        Value content = opcode_of(old, source) == OP_STORE ? at(old, source)->b : source;
        PUSH(pass->scratch, rewriter->arguments,
             source ? rewriter_value(rewriter, content) : join->added);
    }
}

/* The edge first leads to a block of its own, which holds the loads. */
static void end_with_split(Eliminator *pass, const Edge *edge)
{
    Rewriter *rewriter = &pass->rewriter;
    Builder *builder = &rewriter->builder;
    BlockId header = rewriter->blocks[edge->target], preheader = builder_new_block(builder);
    pass->splitting = edge;
    rewriter->blocks[edge->target] = preheader;
    rewriter_terminator(rewriter);
    pass->splitting = NULL;
    rewriter->blocks[edge->target] = header;
    if (!builder_has_edge_to(builder, preheader))
        return;
    builder_enter(builder, preheader, builder->block);
    const BlockPlan *plan = &pass->plans[edge->target];
    uint32_t place = 0;
    while (incoming_edge(rewriter->old, edge->target, place) != edge)
        place++;
    EACH(index, plan->joins.count)
        if (!plan->joins.items[index].sources[place])
            plan->joins.items[index].added = build_added_load(rewriter, &plan->joins.items[index]);
    rewriter_jump_along(rewriter, edge);
}

static void rewrite_block(Eliminator *pass, const BlockPlan *plan)
{
    Rewriter *rewriter = &pass->rewriter;
    rewriter_phis(rewriter);
    EACH(index, plan->joins.count) {
        Value load = plan->joins.items[index].load;
        rewriter_map(rewriter, load, rewriter_phi(rewriter, type_of(rewriter->old, load)));
    }
    for (Value value; (value = rewriter_next(rewriter));)
        if (!rewriter->values[value])
            rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
    if (plan->split)
        end_with_split(pass, plan->split);
    else
        rewriter_terminator(rewriter);
}

bool eliminate_partial_loads(Function *function, Analyses *analyses)
{
    if (function->body.edges.count < function->body.blocks.count)
        return false;
    Eliminator pass = {.analyses = analyses, .scratch = function->scratch};
    pass.blocks = NEW_UNSET(function->scratch, BlockSites, function->body.blocks.count);
    const AccessLists *lists = list_accesses(analyses);
    EACH_BLOCK(block, &function->body)
        list_sites(&pass, block, accesses_in(lists, block));
    plan(&pass);
    if (!pass.plans)
        return false;
    rewriter_start(&pass.rewriter, function, analyses);
    pass.rewriter.carry = carry;
    EACH_BLOCK(block, pass.rewriter.old)
        if (rewriter_enter(&pass.rewriter, block))
            rewrite_block(&pass, &pass.plans[block]);
    rewriter_finish(&pass.rewriter);
    return true;
}
