/* Frees allocas for SROA from the selects and phis of their addresses, which std::min and `c ? a :
 * b` on structs give. Such a pointer gets an integer tag that says which alloca it is in, and each
 * access through it becomes a branch on the tag to direct accesses. It takes a branch, since a
 * pointer that is not chosen may be invalid; simplify-cfg makes selects of it once SROA is done. */
#include "analysis/escape.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    MOST_CANDIDATES = 6,
    FARTHEST_OFFSET = 1 << 20,
    /* How many direct accesses one run may make, beyond a share of the body's size. */
    FREE_ACCESSES = 4096,
    INSTRUCTIONS_PER_ACCESS = 32,
};

/* A constant offset into an alloca. Its tag is the value that first pointed there. */
typedef struct {
    Value alloca, tag;
    int64_t offset;
} Candidate;

/* Where a pointer may point. Tag 0 stands for anywhere else. */
typedef struct {
    Candidate candidates[MOST_CANDIDATES];
    uint32_t count;
    bool may_be_elsewhere;
    bool is_chosen; /* by a select or a phi */
    /* Of a chosen pointer in the new body: its tag, and what it is if that is 0. */
    Value tag, elsewhere;
} Targets;

typedef struct {
    Rewriter rewriter;
    Function *function;
    const Body *body;
    const uint32_t *uses;
    Targets **targets; /* by value; NULL if it is in no alloca */
    bool *is_pinned;   /* by alloca: something else keeps it in memory */
    bool has_pinned;
    uint64_t direct_accesses; /* that those through chosen pointers would become */
} Splitter;

static Targets *targets_of(const Splitter *pass, Value value)
{
    return pass->targets[value_index(value)];
}

static Targets *chosen_targets(const Splitter *pass, Value value)
{
    Targets *targets = targets_of(pass, value);
    return targets && targets->is_chosen ? targets : NULL;
}

static void pin(Splitter *pass, Value pointer)
{
    const Targets *targets = targets_of(pass, pointer);
    EACH(index, targets ? targets->count : 0) {
        pass->has_pinned |= !pass->is_pinned[targets->candidates[index].alloca];
        pass->is_pinned[targets->candidates[index].alloca] = true;
    }
}

static void add_choice(Splitter *pass, Targets *all, Value pointer)
{
    const Targets *targets = targets_of(pass, pointer);
    all->may_be_elsewhere |=
        targets ? targets->may_be_elsewhere : opcode_of(pass->body, pointer) != OP_UNDEF;
    EACH(index, targets ? targets->count : 0) {
        Candidate candidate = targets->candidates[index];
        uint32_t known = 0;
        while (known < all->count && all->candidates[known].tag != candidate.tag)
            known++;
        if (known == MOST_CANDIDATES ||
            (known < all->count && all->candidates[known].offset != candidate.offset)) {
            pin(pass, pointer);
            continue;
        }
        all->candidates[known] = candidate;
        all->count += known == all->count;
    }
}

static void set_targets(Splitter *pass, Value value, const Targets *targets)
{
    if (targets->count)
        pass->targets[value] = arena_copy(pass->function->scratch, targets, sizeof *targets);
}

static void trace_phi(Splitter *pass, BlockId id, uint32_t index)
{
    const Block *block = block_at(pass->body, id);
    Targets all = {.is_chosen = true};
    EACH(entry, block->predecessor_count)
        add_choice(pass, &all,
                   edge_arguments(pass->body, incoming_edge(pass->body, id, entry)).items[index]);
    set_targets(pass, block->first + index, &all);
}

/* False if the offset is not a constant. */
static bool trace_offset(Splitter *pass, Value value, const Instruction *sum)
{
    uint64_t bits;
    if (!constant_read(pass->body, sum->b, &bits) || bits >= FARTHEST_OFFSET)
        return false;
    Targets moved = *targets_of(pass, sum->a);
    EACH(index, moved.count)
        moved.candidates[index].offset += (int64_t)bits;
    if (!moved.is_chosen)
        moved.candidates[0].tag = value;
    set_targets(pass, value, &moved);
    return true;
}

/* How many of its leading operands the instruction uses as addresses that SROA could follow. */
static uint32_t count_addresses(const Splitter *pass, const Instruction *instruction)
{
    if (is_simple_load_or_store(instruction))
        return 1;
    bool is_block_access = opcode_is_copy(instruction->opcode) || instruction->opcode == OP_MEMSET;
    if (!is_block_access || !access_is_simple(instruction->access) ||
        access_size(pass->function->types, pass->body, instruction) == UNKNOWN_SIZE)
        return 0;
    return instruction->opcode == OP_MEMSET ? 1 : 2;
}

static void trace_instruction(Splitter *pass, Value value, BlockId block)
{
    const Instruction *instruction = &pass->body->instructions.items[value];
    if (is_static_alloca(instruction, block) && !pass->is_pinned[value]) {
        set_targets(pass, value, &(Targets){.candidates = {{value, value, 0}}, .count = 1});
        return;
    }
    if (instruction->opcode == OP_SELECT && type_is_scalar_pointer(instruction->type)) {
        Targets all = {.is_chosen = true};
        add_choice(pass, &all, instruction->b);
        add_choice(pass, &all, instruction->c);
        set_targets(pass, value, &all);
        return;
    }
    Values operands = operands_of(pass->body, instruction);
    EACH(index, operands.count) {
        Value pointer = operands.items[index];
        if (!targets_of(pass, pointer))
            continue;
        bool is_chosen = targets_of(pass, pointer)->is_chosen;
        if (index < count_addresses(pass, instruction))
            pass->direct_accesses += is_chosen ? targets_of(pass, pointer)->count : 0;
        else if (instruction->opcode == OP_PTRADD
                     ? !trace_offset(pass, value, instruction)
                     : is_chosen || !opcode_is_marker(instruction->opcode))
            pin(pass, pointer);
    }
}

/* An address that goes round a loop is not followed. */
static void trace_block(Splitter *pass, BlockId id)
{
    const Body *body = pass->body;
    const Block *block = block_at(body, id);
    EACH(index, block->is_loop_header || block->is_irreducible ? 0 : block->phi_count)
        if (pass->uses[block->first + index] &&
            type_is_scalar_pointer(type_of(body, block->first + index)))
            trace_phi(pass, id, index);
    for (Value value = block->first + block->phi_count; value < block->end; value++)
        if (pass->uses[value])
            trace_instruction(pass, value, id);
    EACH(index, block->edge_count) {
        const Edge *edge = outgoing_edge(body, id, index);
        const Block *target = block_at(body, edge->target);
        EACH(phi, target->is_loop_header || target->is_irreducible ? target->phi_count : 0)
            if (pass->uses[target->first + phi])
                pin(pass, edge_arguments(body, edge).items[phi]);
    }
}

static void trace_pointers(Splitter *pass)
{
    pass->has_pinned = false;
    pass->direct_accesses = 0;
    pass->targets = NEW(pass->function->scratch, Targets *, pass->body->instructions.count);
    EACH_BLOCK(block, pass->body)
        trace_block(pass, block);
}

static Value tag_of(const Splitter *pass, Value pointer)
{
    const Targets *targets = targets_of(pass, pointer);
    if (targets && targets->is_chosen)
        return targets->tag;
    return constant_bits(pass->function, TYPE_I32, targets ? targets->candidates[0].tag : 0);
}

static Value elsewhere_of(const Splitter *pass, Value pointer)
{
    const Targets *targets = targets_of(pass, pointer);
    if (!targets)
        return rewriter_value(&pass->rewriter, pointer);
    return targets->is_chosen ? targets->elsewhere
                              : constant_undef(pass->function, type_of(pass->body, pointer));
}

/* The phis of tags come after all the others. */
static void carry(Rewriter *rewriter, const Edge *edge)
{
    const Splitter *pass = (const Splitter *)rewriter;
    Arena *scratch = pass->function->scratch;
    Values arguments = edge_arguments(pass->body, edge);
    Value phis = block_at(pass->body, edge->target)->first;
    EACH(index, arguments.count)
        if (pass->uses[phis + index])
            PUSH(scratch, rewriter->arguments, rewriter_value(rewriter, arguments.items[index]));
    EACH(index, arguments.count) {
        if (!pass->targets[phis + index])
            continue;
        PUSH(scratch, rewriter->arguments, tag_of(pass, arguments.items[index]));
        PUSH(scratch, rewriter->arguments, elsewhere_of(pass, arguments.items[index]));
    }
}

static void build_tag_phis(Splitter *pass)
{
    const Block *block = block_at(pass->body, pass->rewriter.block);
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++) {
        if (!pass->targets[phi])
            continue;
        pass->targets[phi]->tag = rewriter_phi(&pass->rewriter, TYPE_I32);
        pass->targets[phi]->elsewhere = rewriter_phi(&pass->rewriter, type_of(pass->body, phi));
    }
}

/* Of a select, or of an offset from a chosen pointer. */
static void build_tag(Splitter *pass, Targets *targets, Value old)
{
    Builder *builder = &pass->rewriter.builder;
    const Instruction *original = at(pass->body, old);
    if (original->opcode == OP_PTRADD) {
        targets->tag = tag_of(pass, original->a);
        targets->elsewhere =
            build_binary(builder, OP_PTRADD, elsewhere_of(pass, original->a), original->b);
        return;
    }
    Value condition = rewriter_value(&pass->rewriter, original->a);
    Value tag = tag_of(pass, original->b), elsewhere = elsewhere_of(pass, original->b);
    targets->tag = build_select(builder, condition, tag, tag_of(pass, original->c));
    targets->elsewhere =
        build_select(builder, condition, elsewhere, elsewhere_of(pass, original->c));
}

static Value split_access(Splitter *pass, Value old, uint32_t operand, const Targets *targets)
{
    Rewriter *rewriter = &pass->rewriter;
    Builder *builder = &rewriter->builder;
    Instruction access = rewriter_instruction(rewriter, old);
    BlockId join = builder_new_block(builder);
    uint32_t ways = targets->count + targets->may_be_elsewhere;
    EACH(way, ways) {
        BlockId fork = builder->block, next = NO_BLOCK;
        if (way + 1 < ways) {
            Value tag = constant_bits(pass->function, TYPE_I32, targets->candidates[way].tag);
            Value is_there =
                build(builder, compare_instruction(builder->body, PREDICATE_EQ, targets->tag, tag));
            BlockId there = builder_new_blocks(builder, 2);
            build_edge(builder, there, NO_VALUE, NULL, 0);
            build_edge(builder, next = there + 1, NO_VALUE, NULL, 0);
            build_terminator(builder, OP_BRANCH, is_there);
            builder_enter(builder, there, fork);
        }
        const Candidate *candidate = &targets->candidates[way];
        access.operands[operand] =
            way < targets->count
                ? build_offset(builder, rewriter_value(rewriter, candidate->alloca),
                               candidate->offset)
                : targets->elsewhere;
        Value result = build(builder, access);
        build_jump(builder, join, &result, access.type != TYPE_VOID);
        if (next != NO_BLOCK)
            builder_enter(builder, next, fork);
    }
    Value result = NO_VALUE;
    rewriter_continue_in(rewriter, join, access.type, &result);
    return result;
}

/* A copy between two chosen pointers takes a run for each. */
static Value visit(Splitter *pass, Value old)
{
    Rewriter *rewriter = &pass->rewriter;
    const Instruction *instruction = at(pass->body, old);
    if (is_static_alloca(instruction, rewriter->block))
        return rewriter_entry_alloca(rewriter, *instruction);
    if (chosen_targets(pass, old))
        build_tag(pass, chosen_targets(pass, old), old);
    EACH(operand, count_addresses(pass, instruction))
        if (chosen_targets(pass, instruction->operands[operand]))
            return split_access(pass, old, operand,
                                chosen_targets(pass, instruction->operands[operand]));
    return rewriter_copy(rewriter, old);
}

/* SROA needs the same trace, so this costs nothing. */
static bool chooses_allocas(Analyses *analyses)
{
    const PointerTrace *trace = trace_allocas(analyses);
    EACH(index, trace->roots.count)
        if ((trace->usages[trace->roots.items[index]] & (USAGE_CHOSEN | USAGE_INDEXED)) ==
            USAGE_CHOSEN)
            return true;
    return false;
}

bool split_pointers(Function *function, Analyses *analyses)
{
    if (!chooses_allocas(analyses))
        return false;
    Splitter pass = {.function = function,
                     .body = &function->body,
                     .uses = use_counts(analyses),
                     .is_pinned = NEW(function->scratch, bool, function->body.instructions.count)};
    trace_pointers(&pass);
    /* Pinned allocas count as elsewhere. That can pin no others, as it only takes candidates away.
     */
    if (pass.has_pinned && pass.direct_accesses)
        trace_pointers(&pass);
    if (pass.direct_accesses == 0 ||
        pass.direct_accesses >
            FREE_ACCESSES + pass.body->instructions.count / INSTRUCTIONS_PER_ACCESS)
        return false;
    assert(!pass.has_pinned);
    Rewriter *rewriter = &pass.rewriter;
    rewriter_start(rewriter, function, analyses);
    rewriter->carry = carry;
    pass.body = rewriter->old;
    EACH_BLOCK(block, pass.body) {
        if (!rewriter_enter(rewriter, block))
            continue;
        rewriter_phis(rewriter);
        build_tag_phis(&pass);
        for (Value value; (value = rewriter_next(rewriter));)
            rewriter_map(rewriter, value, visit(&pass, value));
        rewriter_terminator(rewriter);
    }
    rewriter_finish(rewriter);
    return true;
}
