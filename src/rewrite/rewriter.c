#include "rewrite/rewriter.h"

#include "analysis/uses.h"
#include "debug/bindings.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"

/* Gives the region a map in which no value has been copied yet. */
static void start_region(Rewriter *rewriter, const Body *body, const uint32_t *uses)
{
    Arena *scratch = rewriter->builder.function->scratch;
    rewriter->old = body;
    rewriter->uses = uses;
    rewriter->values = NEW(scratch, Value, body->instructions.count);
    rewriter->blocks = NEW_UNSET(scratch, BlockId, body->blocks.count);
    rewriter->is_reached = NEW(scratch, bool, body->blocks.count);
    BlockId first = builder_new_blocks(&rewriter->builder, body->blocks.count);
    EACH_BLOCK(block, body)
        rewriter->blocks[block] = first + block;
}

static void swap_bodies(Function *function)
{
    Body old = function->body;
    function->body = *function->spare;
    function->body.constants = old.constants;
    function->body.keeps_bound_values = old.keeps_bound_values;
    *function->spare = old;
}

void rewriter_start_from(Rewriter *rewriter, Function *function, Analyses *analyses,
                         const Body *body, const uint32_t *uses)
{
    assert(analyses->body == &function->body && "rewrites do not nest");
    swap_bodies(function);
    const Body *old = function->spare;
    analyses->body = old;

    *rewriter = (Rewriter){.analyses = analyses};
    function_clear_body(function);
    function->body.is_folded = true;
    builder_start(&rewriter->builder, function, old->instructions.count);
    RESERVE(function->arena, function->body.edges, old->edges.count);
    function_reserve_lists(function, old->lists.count);
    RESERVE(function->scratch, rewriter->builder.earlier_incoming, old->edges.count);
    start_region(rewriter, body == &function->body ? old : body, uses);
}

void rewriter_start(Rewriter *rewriter, Function *function, Analyses *analyses)
{
    rewriter_start_from(rewriter, function, analyses, &function->body, use_counts(analyses));
}

const Body *with_edges(const Function *function, Edge *edges)
{
    Function *view = arena_copy(function->scratch, function, sizeof *function);
    view->arena = function->scratch;
    view->body.edges.items = edges;
    view->body.blocks.items = COPY_ITEMS(function->scratch, function->body.blocks);
    view->body.incoming = (Indices){0};
    if (function->body.bindings.count)
        skip_bypassed_bindings(function, &view->body);
    order_blocks(view);
    return &view->body;
}

void rewriter_enter_body(Rewriter *rewriter, Rewriter *outer, const Body *body,
                         const uint32_t *uses)
{
    *outer = *rewriter;
    start_region(rewriter, body, uses);
    build_jump(&rewriter->builder, rewriter->blocks[ENTRY_BLOCK], NULL, 0);
    rewriter_enter(rewriter, ENTRY_BLOCK);
}

void rewriter_leave_body(Rewriter *rewriter, const Rewriter *outer)
{
    Rewriter inner = *rewriter;
    *rewriter = *outer;
    rewriter->builder = inner.builder;
    rewriter->builder.location = outer->builder.location;
    rewriter->arguments = inner.arguments;
    rewriter->entry_allocas = inner.entry_allocas;
}

/* Enters a new block; or, if it may, takes back the only jump to it and goes on where that stood.
 */
static void join_or_enter(Rewriter *rewriter, BlockId block, bool has_back_edges,
                          bool is_irreducible)
{
    Builder *builder = &rewriter->builder;
    rewriter->phi_index = 0;
    rewriter->has_back_edges = has_back_edges;
    rewriter->is_joined = !has_back_edges && builder_resume(builder, block);
    if (rewriter->is_joined) {
        /* The edge that was taken back still lies after the last. */
        const Body *body = builder->body;
        rewriter->joined_arguments = body->edges.items[body->edges.count].arguments;
    } else {
        builder_enter(builder, block,
                      is_irreducible ? ENTRY_BLOCK : builder_common_dominator(builder, block));
    }
}

__attribute__((flatten)) bool rewriter_enter_as(Rewriter *rewriter, BlockId block,
                                                bool has_back_edges)
{
    Builder *builder = &rewriter->builder;
    const Block *old = block_at(rewriter->old, block);
    BlockId fresh = rewriter->blocks[block];
    /* An irreducible block may be entered from one that is yet to be built. */
    if (old->is_irreducible ? !rewriter->is_reached[old->dominator]
                            : block != ENTRY_BLOCK && !builder_has_edge_to(builder, fresh))
        return false;
    rewriter->is_reached[block] = true;
    rewriter->block = block;
    rewriter->next = old->first + old->phi_count;
    rewriter->terminator = rewriter->stop = old->end - 1;
    if (rewriter->old->bindings.count)
        rewriter_find_bindings(rewriter);
    builder->location = rewriter->old->instructions.items[old->first].location;
    join_or_enter(rewriter, fresh, has_back_edges, old->is_irreducible);
    if (has_back_edges)
        block_at(builder->body, fresh)->unroll = old->unroll;
    return true;
}

bool rewriter_enter(Rewriter *rewriter, BlockId block)
{
    const Block *old = block_at(rewriter->old, block);
    return rewriter_enter_as(rewriter, block, old->is_loop_header | old->is_irreducible);
}

/* The one value that every edge brings for the phi, or NO_VALUE. */
static Value only_argument(const Builder *builder, uint32_t phi_index)
{
    const Body *body = builder->body;
    Value only = NO_VALUE;
    for (uint32_t entry = builder->states.items[builder->block].last_incoming; entry != 0;
         entry = builder->earlier_incoming.items[entry - 1]) {
        Value argument = body->lists.items[body->edges.items[entry - 1].arguments + phi_index];
        if (only != NO_VALUE && argument != only)
            return NO_VALUE;
        only = argument;
    }
    return only;
}

Value rewriter_phi(Rewriter *rewriter, Type type)
{
    Builder *builder = &rewriter->builder;
    uint32_t index = rewriter->phi_index++;
    if (rewriter->is_joined)
        return builder->body->lists.items[rewriter->joined_arguments + index];
    /* The edges already carry a value for it, so even a needless phi is built, to die unused. */
    Value phi = build_phi(builder, type);
    Value only = rewriter->has_back_edges ? NO_VALUE : only_argument(builder, index);
    return only != NO_VALUE ? only : phi;
}

void rewriter_phis(Rewriter *rewriter)
{
    const Block *old = block_at(rewriter->old, rewriter->block);
    for (Value phi = old->first; phi < old->first + old->phi_count; phi++)
        if (rewriter->uses[phi] != 0)
            rewriter_map(rewriter, phi, rewriter_phi(rewriter, type_of(rewriter->old, phi)));
}

bool rewriter_continue_in(Rewriter *rewriter, BlockId block, Type type, Value *value)
{
    if (!builder_has_edge_to(&rewriter->builder, block)) {
        rewriter->is_reached[rewriter->block] = false;
        return false;
    }
    join_or_enter(rewriter, block, false, false);
    *value = type == TYPE_VOID ? NO_VALUE : rewriter_phi(rewriter, type);
    return true;
}

Values rewriter_list(Rewriter *rewriter, const Instruction *old)
{
    Values operands = operands_of(rewriter->old, old);
    Indices *list = &rewriter->arguments;
    list->count = 0;
    RESERVE(rewriter->builder.function->scratch, *list, operands.count);
    EACH(index, operands.count)
        list->items[index] = rewriter_value(rewriter, operands.items[index]);
    return (Values){list->items, operands.count};
}

OUT_OF_LINE static Value copy_long(Rewriter *rewriter, const Instruction *instruction)
{
    if (OPCODE_INFO[instruction->opcode].operands != LIST)
        return build_fields(
            &rewriter->builder, head_of(instruction), rewriter_field(rewriter, instruction, 0),
            rewriter_field(rewriter, instruction, 1), rewriter_field(rewriter, instruction, 2));
    Values operands = rewriter_list(rewriter, instruction);
    return build_list(&rewriter->builder, *instruction, operands.items, operands.count);
}

static ALWAYS_INLINE Value copy_short(Rewriter *rewriter, const Instruction *instruction,
                                      Value (*build_it)(Builder *, InstructionHead, Value, Value,
                                                        Value))
{
    return build_it(&rewriter->builder, head_of(instruction),
                    rewriter_field(rewriter, instruction, 0),
                    rewriter_field(rewriter, instruction, 1), instruction->c);
}

/* Whether an instruction that did not fold has new operands that look as the old ones did. Folding
 * seldom looks past the first one's opcode and constant, and gvn finds what it would see there. */
static ALWAYS_INLINE bool has_like_operands(const Rewriter *rewriter, const Instruction *old)
{
    Value first = operand_index(old, 0);
    Value a = rewriter->values[first], b = rewriter->values[operand_index(old, 1)];
    if (!rewriter->old->is_folded || value_is_constant(a | b) || a == b)
        return false;
    const Instruction *before = &rewriter->old->instructions.items[first];
    const Instruction *now = &rewriter->builder.body->instructions.items[a];
    return now->opcode == before->opcode && !value_is_constant(now->b ^ before->b);
}

__attribute__((flatten)) Value rewriter_copy(Rewriter *rewriter, Value old)
{
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    if (OPCODE_INFO[instruction->opcode].operands > 2)
        return copy_long(rewriter, instruction);
    if (opcode_is(instruction->opcode, PINNED | READS | WRITES))
        return copy_short(rewriter, instruction, append_fields);
    if (has_like_operands(rewriter, instruction))
        return copy_short(rewriter, instruction, reuse_fields);
    return copy_short(rewriter, instruction, build_fields);
}

void rewriter_copy_block(Rewriter *rewriter)
{
    rewriter_phis(rewriter);
    for (Value value; (value = rewriter_next(rewriter));)
        rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
}

void rewriter_hoist_block(Rewriter *rewriter, BlockId block)
{
    const Block *old = block_at(rewriter->old, block);
    assert(old->phi_count == 0);
    add_skipped_bindings(rewriter->builder.function, rewriter->old, block);
    for (Value value = old->first; value < old->end - 1; value++) {
        rewriter->builder.location = at(rewriter->old, value)->location;
        if (rewriter->uses[value])
            rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
    }
    rewriter->is_reached[block] = true;
}

Value rewriter_entry_alloca(Rewriter *rewriter, Instruction alloca)
{
    assert(is_static_alloca(&alloca, ENTRY_BLOCK));
    Value value = build(&rewriter->builder, alloca);
    PUSH(rewriter->builder.function->scratch, rewriter->entry_allocas, value);
    return value;
}

static void rename_values(Values values, const Value *names)
{
    EACH(index, values.count)
        if (names[value_index(values.items[index])])
            values.items[index] = names[values.items[index]];
}

/* A block's instructions lie side by side, so the allocas are copied to a new entry block, after
 * all the others. The originals are left dead. */
static void move_allocas_to_entry(Rewriter *rewriter)
{
    Function *function = rewriter->builder.function;
    Body *body = &function->body;
    BlockId start = function_add_block(function);
    Block *entry = block_at(body, ENTRY_BLOCK);
    *block_at(body, start) = *entry;
    *entry = (Block){.first = body->instructions.count};
    Value *names = NEW(function->scratch, Value, body->instructions.count);
    EACH(index, rewriter->entry_allocas.count) {
        Value original = rewriter->entry_allocas.items[index];
        names[original] = function_append(function, *at(body, original));
    }
    Location location = at(body, block_at(body, start)->first)->location;
    function_add_edge(function, (Edge){ENTRY_BLOCK, start, 0, NO_VALUE});
    entry->end = function_append(function, (Instruction){OP_JUMP, .location = location}) + 1;
    rename_values((Values){body->lists.items, body->lists.count}, names);
    EACH(index, body->bindings.count)
        rename_values((Values){&body->bindings.items[index].value, 1}, names);
    for (Value value = rewriter->entry_allocas.items[0]; value < entry->first; value++) {
        Instruction *user = &body->instructions.items[value];
        EACH(field, COUNT_OF(user->operands))
            if (names[operand_index(user, field)])
                user->operands[field] = names[user->operands[field]];
    }
}

/* Writes the new values of the edge's arguments for live phis, and counts them. */
static inline uint32_t copy_arguments(const Rewriter *rewriter, const Edge *edge, Value *copies)
{
    Values arguments = edge_arguments(rewriter->old, edge);
    const uint32_t *uses = rewriter->uses + block_at(rewriter->old, edge->target)->first;
    uint32_t count = 0;
    EACH(index, arguments.count) {
        Value old = value_index(arguments.items[index]);
        copies[count] = arguments.items[index] - old + rewriter->values[old];
        count += uses[index] != 0;
    }
    return count;
}

void rewriter_arguments(Rewriter *rewriter, const Edge *edge)
{
    Indices *arguments = &rewriter->arguments;
    arguments->count = 0;
    if (rewriter->carry) {
        rewriter->carry(rewriter, edge);
        return;
    }
    RESERVE(rewriter->builder.function->scratch, *arguments,
            block_at(rewriter->old, edge->target)->phi_count);
    arguments->count = copy_arguments(rewriter, edge, arguments->items);
}

static ALWAYS_INLINE void copy_edge(Rewriter *rewriter, const Edge *edge)
{
    Function *function = rewriter->builder.function;
    uint32_t phi_count = block_at(rewriter->old, edge->target)->phi_count;
    uint32_t list = 0;
    if (rewriter->carry) {
        rewriter_arguments(rewriter, edge);
        list = function_add_list(function, rewriter->arguments.items, rewriter->arguments.count);
    } else if (phi_count != 0) {
        list = function->body.lists.count;
        function->body.lists.count =
            list + copy_arguments(rewriter, edge, function_reserve_lists(function, phi_count));
    }
    build_listed_edge(&rewriter->builder, rewriter->blocks[edge->target], edge->match, list);
}

void rewriter_edge(Rewriter *rewriter, const Edge *edge)
{
    copy_edge(rewriter, edge);
}

void rewriter_jump_along(Rewriter *rewriter, const Edge *edge)
{
    rewriter_arguments(rewriter, edge);
    build_jump(&rewriter->builder, rewriter->blocks[edge->target], rewriter->arguments.items,
               rewriter->arguments.count);
}

bool edges_agree(const Body *body, const Edge *a, const Edge *b)
{
    Values left = edge_arguments(body, a);
    return a->target == b->target &&
           values_equal(left.items, edge_arguments(body, b).items, left.count);
}

const Edge *rewriter_decided_edge(const Rewriter *rewriter, Value operand)
{
    BlockId block = rewriter->block;
    const Body *old = rewriter->old;
    uint32_t count = block_at(old, block)->edge_count;
    if (count == 0)
        return NULL;
    const Edge *edges = outgoing_edge(old, block, 0);
    Opcode kind = opcode_of(rewriter->builder.body, operand);
    if (count == 1 || kind == OP_UNDEF || (count == 2 && edges_agree(old, &edges[0], &edges[1])))
        return &edges[0];
    if (kind != OP_CONSTANT)
        return NULL;
    if (block_terminator(old, block)->opcode == OP_BRANCH)
        return &edges[constant_is_zero(old, operand)];
    for (uint32_t index = 1; index < count; index++)
        if (edges[index].match == operand)
            return &edges[index];
    return &edges[0];
}

void rewriter_terminator_on(Rewriter *rewriter, Value operand)
{
    BlockId block = rewriter->block;
    Builder *builder = &rewriter->builder;
    const Instruction *terminator = block_terminator(rewriter->old, block);
    Opcode opcode = terminator->opcode;
    const Edge *edges = rewriter->old->edges.items;
    uint32_t index = block_at(rewriter->old, block)->first_edge;
    uint32_t count = block_at(rewriter->old, block)->edge_count;
    builder->location = terminator->location;

    bool may_be_decided =
        count != 0 && opcode != OP_JUMP &&
        (value_is_constant(operand) || edges[index].target == edges[index + count - 1].target);
    const Edge *decided = may_be_decided ? rewriter_decided_edge(rewriter, operand) : NULL;
    if (decided) {
        rewriter_jump_along(rewriter, decided);
        return;
    }
    for (uint32_t end = index + count; index < end; index++)
        copy_edge(rewriter, &edges[index]);
    build_terminator(builder, opcode, operand);
}

void rewriter_terminator(Rewriter *rewriter)
{
    const Instruction *terminator = &rewriter->old->instructions.items[rewriter->terminator];
    rewriter_terminator_on(rewriter, rewriter_value(rewriter, terminator->a));
}

/* Most passes leave the edges alone, and then the old order and dominators still hold. If this
 * finds otherwise, what it has copied by then does no harm. */
static bool keep_dominators(Function *function, const Body *old)
{
    Body *body = &function->body;
    const Block *old_blocks = old->blocks.items;
    Block *blocks = body->blocks.items;
    if (body->blocks.count != old->blocks.count || body->edges.count != old->incoming.count)
        return false;
    EACH_BLOCK(block, old) {
        if (blocks[block].edge_count != old_blocks[block].edge_count)
            return false;
        blocks[block].is_loop_header = old_blocks[block].is_loop_header;
        blocks[block].is_irreducible = old_blocks[block].is_irreducible;
        blocks[block].dominator = old_blocks[block].dominator;
        blocks[block].subtree_end = old_blocks[block].subtree_end;
        blocks[block].first_incoming = old_blocks[block].first_incoming;
        blocks[block].predecessor_count = old_blocks[block].predecessor_count;
    }
    uint32_t count = old->incoming.count;
    RESERVE(function->arena, body->incoming, count);
    body->incoming.count = count;
    EACH(index, count) {
        const Edge *edge = &old->edges.items[old->incoming.items[index]];
        uint32_t entry = old->incoming.items[index] - old_blocks[edge->source].first_edge +
                         blocks[edge->source].first_edge;
        if (body->edges.items[entry].target != edge->target)
            return false;
        body->incoming.items[index] = entry;
    }
    return true;
}

void rewriter_finish(Rewriter *rewriter)
{
    Function *function = rewriter->builder.function;
    if (function->body.bindings.count)
        drop_stale_homes(function, rewriter->analyses, rewriter->values, rewriter->old,
                         rewriter->is_reached);
    if (rewriter->entry_allocas.count &&
        rewriter->builder.values[LAST(rewriter->entry_allocas)].block != ENTRY_BLOCK)
        move_allocas_to_entry(rewriter);
    if (!keep_dominators(function, rewriter->old))
        order_blocks(function);
    rewriter->analyses->body = &function->body;
    rewriter->analyses->cached = (CachedAnalyses){0};
}

/* An operand in a list changes only if the instruction that gives it has, so those need no test. */
static bool is_copy_of(const Rewriter *rewriter, Value value, Value old)
{
    const Instruction *original = &rewriter->old->instructions.items[old];
    const Instruction *copy = &rewriter->builder.body->instructions.items[value];
    return head_of(copy) == head_of(original) &&
           (rewriter->values[old] == value || copy->type == TYPE_VOID) &&
           (OPCODE_INFO[copy->opcode].operands == LIST ||
            (copy->a == rewriter_field(rewriter, original, 0) &&
             copy->b == rewriter_field(rewriter, original, 1) &&
             copy->c == rewriter_field(rewriter, original, 2)));
}

static bool has_changed(const Rewriter *rewriter)
{
    const Body *old = rewriter->old, *body = rewriter->builder.body;
    if (body->edges.count != old->incoming.count)
        return true;
    Value next = NO_VALUE + 1;
    EACH_BLOCK(block, old)
        EACH_INSTRUCTION(value, old, block)
            if (rewriter->uses[value] &&
                (next == body->instructions.count || !is_copy_of(rewriter, next++, value)))
                return true;
    return next != body->instructions.count;
}

bool rewriter_finish_if_changed(Rewriter *rewriter)
{
    Function *function = rewriter->builder.function;
    if (has_changed(rewriter)) {
        rewriter_finish(rewriter);
        return true;
    }
    swap_bodies(function);
    function->body.is_folded = true;
    rewriter->analyses->body = &function->body;
    return false;
}

void rewriter_run(Rewriter *rewriter, Function *function, Analyses *analyses,
                  Value (*visit)(Rewriter *rewriter, Value old))
{
    rewriter_start(rewriter, function, analyses);
    EACH_BLOCK(block, rewriter->old) {
        if (!rewriter_enter(rewriter, block))
            continue;
        rewriter_phis(rewriter);
        for (Value value; (value = rewriter_next(rewriter));)
            rewriter_map(rewriter, value, visit(rewriter, value));
        rewriter_terminator(rewriter);
    }
    rewriter_finish(rewriter);
}
