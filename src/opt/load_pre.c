/* Partial redundancy elimination for loads. A load after a join becomes a phi if each edge into the
 * join has its value at hand from an earlier access. Its address is translated through the join's
 * phis, so `a[i - 1]` finds the last turn's `a[i]`. If only the edge into a loop lacks the value,
 * and the load runs whenever the loop is entered, a load is added on that edge.
 *
 * Needs memory SSA and alias analysis. */
#include "analysis/linear_address.h"
#include "analysis/memory_ssa.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    MOST_EDGES = 4,
    MOST_PHIS = 32,     /* that one block gains */
    LONGEST_WALK = 64,  /* in writes and edges */
    LONGEST_SEARCH = 8, /* among the accesses whose addresses have one hash */
};

/* A simple load or store. */
typedef struct {
    Value value;
    BlockId block;
    Type type;
    uint32_t family; /* a hash of its type and its object */
    uint32_t next;   /* in its bucket, from 1 */
    bool is_certain; /* it runs whenever its block is entered */
    LinearAddress *address;
} Site;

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
    uint32_t *buckets;
    BlockPlan *plans; /* by block; NULL until there is a join */
    const Edge *splitting;
} Eliminator;

static void list_sites(Eliminator *pass)
{
    const Body *body = pass->analyses->body;
    const uint32_t *uses = use_counts(pass->analyses);
    EACH_BLOCK(block, body) {
        bool is_certain = true;
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *access = &body->instructions.items[value];
            if (opcode_is_on_numbers(access->opcode) || !uses[value])
                continue;
            is_certain &= !may_stop_thread(access);
            if (!is_simple_load_or_store(access))
                continue;
            Type type = accessed_type(body, access);
            Value object = underlying_object(body, access->a);
            Value words[] = {type,
                             opcode_of(body, object) == OP_ADDRESS ? at(body, object)->c : object};
            PUSH(pass->scratch, pass->sites,
                 (Site){value, block, type, values_digest(words, COUNT_OF(words)),
                        .is_certain = is_certain});
        }
    }
}

static uint32_t *bucket_of(const Eliminator *pass, const LinearAddress *address)
{
    uint64_t hash = address->offset + ((uint64_t)address->base << 32);
    EACH(index, address->count)
        hash +=
            address->terms[index].scale * hash_to_range(address->terms[index].index, UINT32_MAX);
    return &pass->buckets[hash_to_range(hash, 2 * pass->sites.count)];
}

/* A site that is alone in its family gets no address, and takes no part. */
static void index_sites(Eliminator *pass)
{
    const Body *body = pass->analyses->body;
    uint32_t count = 2 * pass->sites.count;
    uint32_t *sizes = NEW(pass->scratch, uint32_t, count);
    pass->buckets = NEW(pass->scratch, uint32_t, count);
    EACH(index, pass->sites.count)
        sizes[hash_to_range(pass->sites.items[index].family, count)]++;
    EACH(index, pass->sites.count) {
        Site *site = &pass->sites.items[index];
        if (sizes[hash_to_range(site->family, count)] < 2)
            continue;
        LinearAddress *address = NEW_UNSET(pass->scratch, LinearAddress, 1);
        linear_start(address, 0);
        linear_add_pointer(address, body, at(body, site->value)->a);
        if (!linear_is_known(address))
            continue;
        uint32_t *bucket = bucket_of(pass, address);
        site->address = address;
        site->next = *bucket;
        *bucket = index + 1;
    }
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

/* The access that has left the load's value at the address when the edge is taken, or NO_VALUE. */
static Value find_source(const Eliminator *pass, const Site *load, const LinearAddress *address,
                         const Edge *edge)
{
    Analyses *analyses = pass->analyses;
    uint32_t link = *bucket_of(pass, address);
    for (uint32_t steps = 0; link && steps < LONGEST_SEARCH; steps++) {
        const Site *site = &pass->sites.items[link - 1];
        link = site->next;
        if (!dominates(analyses->body, site->block, edge->source) || site->type != load->type ||
            !linear_equal(site->address, address))
            continue;
        MemoryLocation location = location_of(analyses, at(analyses->body, site->value));
        location.tags = at(analyses->body, load->value)->c;
        bool is_intact =
            site != load &&
            is_unchanged_since(analyses, &location, memory_on_exit(analyses, edge->source),
                               memory_after(analyses, site->value), LONGEST_WALK);
        return is_intact ? site->value : NO_VALUE;
    }
    return NO_VALUE;
}

static bool may_add_load(const Eliminator *pass, const Site *load, const Edge *edge)
{
    const Edge *split = pass->plans ? pass->plans[edge->source].split : NULL;
    return block_at(pass->analyses->body, edge->target)->is_loop_header &&
           edge->source < edge->target && load->block == edge->target && load->is_certain &&
           (!split || split == edge);
}

static void try_joining(Eliminator *pass, const Site *load, BlockId block)
{
    Analyses *analyses = pass->analyses;
    const Body *body = analyses->body;
    Join join = {.load = load->value};
    const Edge *lacking = NULL;
    LinearAddress address, added;
    /* The back edges come last, and rule out most loads. */
    for (uint32_t index = block_at(body, block)->predecessor_count; index-- > 0;) {
        const Edge *edge = incoming_edge(body, block, index);
        if (!translate(pass, load->address, edge, &address))
            return;
        join.sources[index] = find_source(pass, load, &address, edge);
        if (join.sources[index])
            continue;
        if (lacking || !may_add_load(pass, load, edge))
            return;
        lacking = edge;
        added = address;
    }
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

static void plan(Eliminator *pass)
{
    const Body *body = pass->analyses->body;
    BlockId *nearest_joins = NEW(pass->scratch, BlockId, body->blocks.count);
    for (BlockId id = ENTRY_BLOCK + 1; id < body->blocks.count; id++)
        nearest_joins[id] = block_at(body, id)->predecessor_count > 1
                                ? id
                                : nearest_joins[block_at(body, id)->dominator];
    EACH(index, pass->sites.count) {
        const Site *site = &pass->sites.items[index];
        BlockId id = nearest_joins[site->block];
        if (site->address && id != ENTRY_BLOCK && opcode_of(body, site->value) == OP_LOAD &&
            block_at(body, id)->predecessor_count <= MOST_EDGES &&
            !block_at(body, id)->is_irreducible &&
            (!pass->plans || pass->plans[id].joins.count < MOST_PHIS))
            try_joining(pass, site, id);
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
    list_sites(&pass);
    index_sites(&pass);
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
