/* Loop-invariant code motion. Hoists pure instructions, and loads that nothing in the loop may
 * change, into the preheader of the outermost loop that they are invariant in. A load moves only if
 * it runs whenever the loop is entered, or cannot fault. Needs loops, memory SSA and alias
 * analysis. */
#include "analysis/alias.h"
#include "analysis/alignment.h"
#include "analysis/loop_summary.h"
#include "analysis/memory_ssa.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"

enum {
    LONGEST_WALK = 256,       /* in writes and edges, round the loop from a load */
    LARGEST_SPECULATED = 512, /* in instructions */
};

typedef struct {
    LoopRewriter loop_rewriter;
    Analyses *analyses;
    const Body *body;
    const Loops *loops;
    LoopId *homes;    /* by value: the innermost loop that holds it, once it has moved */
    Indices *hoisted; /* by loop: what moves to its preheader */
    /* By loop: the last block that runs whenever it is entered; NO_BLOCK if the thread may stop. */
    BlockId *last_certain;
    bool *is_speculated; /* by load */
} Motion;

static void note_way_out(Motion *pass, LoopId id, BlockId block)
{
    BlockId *certain = &pass->last_certain[id];
    if (*certain == ENTRY_BLOCK)
        *certain = block;
    while (*certain != NO_BLOCK && !dominates(pass->body, *certain, block))
        *certain = block_at(pass->body, *certain)->dominator;
}

/* A loop's last certain block is the nearest that dominates all of its exits and latches. */
static void find_certain_blocks(Motion *pass)
{
    const Body *body = pass->body;
    const Loop *loops = pass->loops->items;
    pass->is_speculated = NEW(pass->analyses->function->scratch, bool, body->instructions.count);
    pass->last_certain = NEW(pass->analyses->function->scratch, BlockId, pass->loops->count);
    EACH_BLOCK(block, body) {
        if (pass->loops->innermost[block] == NO_LOOP)
            continue;
        bool may_stop = false;
        EACH_INSTRUCTION(value, body, block)
            may_stop |= may_stop_thread(&body->instructions.items[value]);
        for (LoopId id = pass->loops->innermost[block];
             id != NO_LOOP && loops[id].height <= HIGHEST_LOOP; id = loops[id].parent) {
            if (may_stop)
                pass->last_certain[id] = NO_BLOCK;
            EACH(index, block_at(body, block)->edge_count) {
                BlockId target = outgoing_edge(body, block, index)->target;
                if (target <= block || !loop_contains(pass->loops, id, target))
                    note_way_out(pass, id, block);
            }
        }
    }
}

/* Whether the bytes lie within an alloca, a by-value argument or a variable. A cast to the wrong
 * space may be waiting behind the guard. */
static bool cannot_fault(const Motion *pass, const Instruction *load)
{
    const Function *function = pass->analyses->function;
    MemoryLocation location = location_of(pass->analyses, load);
    const Instruction *object =
        at(pass->body, value_is_constant(load->a) ? load->a : location.address.base);
    uint64_t size = 0;
    if (object->opcode == OP_ALLOCA) {
        constant_read(pass->body, object->a, &size);
    } else if (object->opcode == OP_ARGUMENT) {
        const Parameter *parameter = argument_parameter(function, object);
        size =
            parameter->passing & PASS_BY_VALUE ? type_size(function->types, parameter->pointee) : 0;
    } else if (object->opcode == OP_ADDRESS && constant_payload(object) <= INT32_MAX) {
        const Symbol *symbol = module_symbol(function->module, object->c);
        const Target *target = pass->analyses->target;
        if (symbol->kind == SYMBOL_VARIABLE && symbol->is_defined &&
            (location.space == target_space(target, SPACE_GENERIC) ||
             location.space == target_home_space(target, symbol->space)))
            size = type_size(function->types, symbol->variable.type);
    }
    return location.address.offset >= 0 &&
           (uint64_t)location.address.offset + location.size <= size &&
           known_alignment(pass->analyses, load->a, 1) >= instruction_align(load);
}

static bool may_hoist_load(Motion *pass, Value load, BlockId block, LoopId id)
{
    const Instruction *instruction = at(pass->body, load);
    if (!pass->last_certain)
        find_certain_blocks(pass);
    BlockId certain = pass->last_certain[id];
    bool is_certain = certain != NO_BLOCK && dominates(pass->body, block, certain);
    if (!is_certain && !cannot_fault(pass, instruction))
        return false;
    pass->is_speculated[load] |= !is_certain;
    if (access_is_read_only(instruction->access))
        return true;
    /* Such a load is cheap. In a large loop, it is not worth a register on turns that skip it. */
    if (is_read_only_object(pass->analyses, find_pointee(pass->analyses, instruction->a).object))
        return is_certain || (pass->loops->items[id].height == 0 &&
                              summarize_loop(pass->analyses, id)->size <= LARGEST_SPECULATED);
    BlockId before = block_at(pass->body, pass->loops->items[id].header)->dominator;
    MemoryState since = memory_on_exit(pass->analyses, before);
    return nearest_clobber(pass->analyses, load, since, LONGEST_WALK) == since;
}

/* The outermost loop that the instruction can leave, or NO_LOOP. */
static LoopId find_destination(Motion *pass, Value value, BlockId block)
{
    const Instruction *instruction = &pass->body->instructions.items[value];
    bool is_load = instruction->opcode == OP_LOAD && access_is_simple(instruction->access);
    if (!is_load && !instruction_is_pure(instruction))
        return NO_LOOP;
    Values operands = operands_of(pass->body, instruction);
    const Loop *loops = pass->loops->items;
    LoopId left = NO_LOOP;
    for (LoopId id = pass->loops->innermost[block];
         id != NO_LOOP && loops[id].height <= HIGHEST_LOOP; id = loops[id].parent) {
        EACH(index, operands.count)
            if (pass->homes[value_index(operands.items[index])] - id < loops[id].end - id)
                return left;
        if (is_load && !may_hoist_load(pass, value, block, id))
            break;
        left = id;
    }
    return left;
}

/* What a load says of its memory holds only where the load runs. */
static void drop_guarded_facts(Instruction *load)
{
    load->c = NO_TAGS;
    load->access.manner = MANNER_PLAIN;
}

static void hoist(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    const Motion *pass = (const Motion *)loop_rewriter;
    const Indices *hoisted = &pass->hoisted[id];
    EACH(index, hoisted->count) {
        Value value = hoisted->items[index];
        rewriter->builder.location = at(rewriter->old, value)->location;
        rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
        if (pass->is_speculated && pass->is_speculated[value])
            drop_guarded_facts(at(rewriter->builder.body, rewriter->values[value]));
    }
    copy_loop(loop_rewriter, id);
}

bool hoist_invariants(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1)
        return false;
    const uint32_t *uses = use_counts(analyses);
    bool *is_chosen = NEW(function->scratch, bool, loops->count);
    bool *is_moved = NEW(function->scratch, bool, body->instructions.count);
    uint64_t saved = 0;
    Motion pass = {
        .loop_rewriter = {.is_chosen = is_chosen, .transform = hoist, .is_moved = is_moved},
        .analyses = analyses,
        .body = body,
        .loops = loops,
        .homes = NEW(function->scratch, LoopId, body->instructions.count),
        .hoisted = NEW(function->scratch, Indices, loops->count),
    };
    EACH_BLOCK(block, body) {
        LoopId own = loops->innermost[block];
        if (own == NO_LOOP)
            continue;
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &body->instructions.items[value];
            bool varies = pass.homes[operand_index(instruction, 0)] == own ||
                          pass.homes[operand_index(instruction, 1)] == own;
            LoopId left = !varies && uses[value] ? find_destination(&pass, value, block) : NO_LOOP;
            pass.homes[value] = left ? loops->items[left].parent : own;
            if (left == NO_LOOP)
                continue;
            PUSH(function->scratch, pass.hoisted[left], value);
            is_chosen[left] = is_moved[value] = true;
            saved += loop_frequency(loops, own);
        }
    }
    return repays_rewrite(loops, saved) && rewrite_loops(&pass.loop_rewriter, function, analyses);
}
