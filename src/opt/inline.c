/* Copies callees in from the top down, in one rebuild: a call in a branch that the arguments rule
 * out is never reached. */
#include "ir/rebuild.h"
#include "ir/uses.h"
#include "opt/alias.h"
#include "opt/import.h"
#include "opt/opt.h"
#include "opt/pointers.h"

/* How many instructions one function may take in, beyond a multiple of its own. */
enum { FREE_GROWTH = 200000, GROWTH_PER_INSTRUCTION = 8 };

/* A body that is being copied. */
typedef struct {
    Rebuild caller; /* as it was at the call, but for its builder */
    Value call;     /* in the caller */
    Value *arguments;
    BlockId continuation;
    Indices temporaries; /* allocas whose lifetime ends on return */
} Frame;

typedef struct {
    Rebuild rebuild; /* over the innermost body */
    Function *function;
    const InlinePlan *plan;
    ARRAY(Frame) frames;
    Indices allocas; /* that belong in the entry block */
    int64_t budget;
} Inliner;

/* The body of the function at this address, if the plan has it. */
static const Function *planned_body(const InlinePlan *plan, const Body *body, Value callee)
{
    const Instruction *address = at(body, callee);
    bool is_direct = address->opcode == OP_ADDRESS && constant_payload(address) == 0;
    return is_direct ? plan->bodies[address->c] : NULL;
}

static bool has_planned_call(const InlinePlan *plan, const Body *body)
{
    EACH(value, body->instructions.count) {
        const Instruction *call = at(body, value);
        if (call->opcode == OP_CALL && planned_body(plan, body, operands_of(body, call).items[0]))
            return true;
    }
    return false;
}

static bool is_static_alloca(const Instruction *instruction, BlockId block)
{
    return instruction->opcode == OP_ALLOCA && block == ENTRY_BLOCK &&
           value_is_constant(instruction->a);
}

static bool has_dynamic_stack(const Body *body)
{
    if (!body_has(body, OP_ALLOCA))
        return false;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (opcode_of(body, value) == OP_ALLOCA && !is_static_alloca(at(body, value), block))
                return true;
        }
    }
    return false;
}

static bool signatures_agree(const Signature *call, const Signature *callee)
{
    if (call->count != callee->count || call->result.type != callee->result.type)
        return false;
    EACH(index, call->count) {
        if (call->parameters[index].type != callee->parameters[index].type)
            return false;
    }
    return true;
}

/* NULL if its body is not at hand, does not fit the call, or is too much to look at. */
static const Function *find_callee(Inliner *inliner, const Instruction *call)
{
    const Rebuild *rebuild = &inliner->rebuild;
    const Function *function = inliner->function;
    Value address = rebuild_value(rebuild, operands_of(rebuild->old, call).items[0]);
    const Function *callee = planned_body(inliner->plan, &function->body, address);
    if (!callee || inliner->budget < callee->body.instructions.count)
        return NULL;
    inliner->budget -= callee->body.instructions.count;
    return signatures_agree(&function->calls.items[call->c], &callee->symbol->function.signature)
               ? callee
               : NULL;
}

static bool can_inline(const Inliner *inliner, const Function *callee)
{
    const Function *function = inliner->function;
    return inliner->plan->is_inlined[callee->symbol - function->module->symbols.items] &&
           (function->flushes_f32 || !callee->flushes_f32) && !has_dynamic_stack(&callee->body);
}

static uint32_t *count_uses_in(const Body *body, Arena *scratch)
{
    return count_uses(&(Function){.body = *body, .scratch = scratch});
}

/* Another copy of the same function, less optimised, may still read what this one ignores. */
static bool is_only_copy(const Function *callee)
{
    return callee->symbol->linkage == LINKAGE_INTERNAL ||
           callee->symbol->linkage == LINKAGE_EXTERNAL;
}

static Value call_without_ignored_arguments(Rebuild *rebuild, const Instruction *call,
                                            const Function *callee)
{
    Function *function = rebuild->builder.function;
    const uint32_t *uses = count_uses_in(&callee->body, function->scratch);
    Values old = operands_of(rebuild->old, call);
    bool *is_needed = NEW(function->scratch, bool, old.count);
    EACH(value, callee->body.instructions.count) {
        if (uses[value] && opcode_of(&callee->body, value) == OP_ARGUMENT)
            is_needed[at(&callee->body, value)->a] = true;
    }
    Value *operands = NEW_UNSET(function->scratch, Value, old.count);
    EACH(index, old.count)
        operands[index] = rebuild_value(rebuild, old.items[index]);
    const Signature *signature = &callee->symbol->function.signature;
    EACH(index, signature->count) {
        if (!is_needed[index] && !(signature->parameters[index].passing & PASS_BY_VALUE))
            operands[1 + index] = constant_undef(function, signature->parameters[index].type);
    }
    return build_list(&rebuild->builder, *call, operands, old.count);
}

static void mark_lifetime(Builder *builder, Opcode marker, Value alloca)
{
    build(builder, (Instruction){.opcode = (uint8_t)marker, .a = alloca});
}

static Value build_static_alloca(Inliner *inliner, Instruction alloca, Frame *owner)
{
    Value value = build(&inliner->rebuild.builder, alloca);
    PUSH(inliner->function->scratch, inliner->allocas, value);
    if (owner) {
        mark_lifetime(&inliner->rebuild.builder, OP_LIFETIME_START, value);
        PUSH(inliner->function->scratch, owner->temporaries, value);
    }
    return value;
}

static void pass_arguments(Inliner *inliner, Frame *frame, const Signature *signature)
{
    Function *function = inliner->function;
    Rebuild *rebuild = &inliner->rebuild;
    const Value *operands = operands_of(rebuild->old, at(rebuild->old, frame->call)).items + 1;
    frame->arguments = NEW_UNSET(function->scratch, Value, signature->count);
    EACH(index, signature->count) {
        const Parameter *parameter = &signature->parameters[index];
        Value argument = rebuild_value(rebuild, operands[index]);
        if (parameter->passing & PASS_BY_VALUE) {
            Value copy = build_static_alloca(inliner, by_value_alloca(function, parameter), frame);
            build(&rebuild->builder, by_value_copy(function, parameter, copy, argument));
            argument = copy;
        }
        frame->arguments[index] = argument;
    }
}

/* Points the rebuild at another body, whose entry block the current block runs on into. */
static void switch_to_body(Inliner *inliner, const Body *body)
{
    Rebuild *rebuild = &inliner->rebuild;
    Arena *scratch = inliner->function->scratch;
    rebuild->old = body;
    rebuild->uses = count_uses_in(body, scratch);
    rebuild->values = NEW(scratch, Value, body->instructions.count);
    rebuild->blocks = NEW_UNSET(scratch, BlockId, body->blocks.count);
    rebuild->exits = NEW_UNSET(scratch, BlockId, body->blocks.count);
    EACH_BLOCK(block, body) {
        rebuild->blocks[block] = builder_new_block(&rebuild->builder);
        rebuild->exits[block] = NO_BLOCK;
    }
    build_jump(&rebuild->builder, rebuild->blocks[ENTRY_BLOCK], NULL, 0);
    rebuild_enter(rebuild, ENTRY_BLOCK);
}

static void enter_callee(Inliner *inliner, Value call, const Function *callee)
{
    Rebuild *rebuild = &inliner->rebuild;
    Frame frame = {
        .caller = *rebuild, .call = call, .continuation = builder_new_block(&rebuild->builder)};
    pass_arguments(inliner, &frame, &callee->symbol->function.signature);
    PUSH(inliner->function->scratch, inliner->frames, frame);
    inliner->function->is_raw = true;
    switch_to_body(inliner, import_body(inliner->function, callee, rebuild->builder.location));
}

/* False if the callee never returns, so that the rest of the caller's block is dead. */
static bool leave_callee(Inliner *inliner)
{
    Rebuild *rebuild = &inliner->rebuild;
    Builder *builder = &rebuild->builder;
    Frame frame = POP(inliner->frames);
    BlockId dominator = rebuild->exits[ENTRY_BLOCK];
    frame.caller.builder = *builder;
    frame.caller.arguments = rebuild->arguments;
    *rebuild = frame.caller;
    if (builder->states.items[frame.continuation].last_entry == 0) {
        rebuild->exits[rebuild->block] = NO_BLOCK;
        return false;
    }
    const Instruction *call = at(rebuild->old, frame.call);
    uint32_t returned = LAST(builder->body->edges).arguments;
    bool is_resumed = builder_resume(builder, frame.continuation);
    builder->location = call->location;
    if (!is_resumed)
        builder_enter(builder, frame.continuation, dominator == NO_BLOCK ? ENTRY_BLOCK : dominator);
    if (call->type != TYPE_VOID)
        rebuild->values[frame.call] =
            is_resumed ? builder->body->lists.items[returned] : build_phi(builder, call->type);
    EACH(index, frame.temporaries.count)
        mark_lifetime(builder, OP_LIFETIME_END, frame.temporaries.items[index]);
    return true;
}

/* Such a marker only spoils some bytes. In the caller it would bound the life of a whole alloca. */
static bool marks_argument(const Body *body, const Instruction *instruction)
{
    return opcode_is_lifetime_marker(instruction->opcode) &&
           opcode_of(body, underlying_object(body, instruction->a)) == OP_ARGUMENT;
}

static void copy_instruction(Inliner *inliner, Value old)
{
    Rebuild *rebuild = &inliner->rebuild;
    const Instruction *instruction = at(rebuild->old, old);
    Frame *frame = inliner->frames.count ? &LAST(inliner->frames) : NULL;
    const Function *callee =
        instruction->opcode == OP_CALL ? find_callee(inliner, instruction) : NULL;
    if (callee && can_inline(inliner, callee))
        enter_callee(inliner, old, callee);
    else if (callee && is_only_copy(callee))
        rebuild->values[old] = call_without_ignored_arguments(rebuild, instruction, callee);
    else if (frame && instruction->opcode == OP_ARGUMENT)
        rebuild->values[old] = frame->arguments[instruction->a];
    else if (is_static_alloca(instruction, rebuild->block))
        rebuild->values[old] = build_static_alloca(
            inliner, *instruction, body_has(rebuild->old, OP_LIFETIME_START) ? NULL : frame);
    else if (!marks_argument(rebuild->old, instruction))
        rebuild->values[old] = rebuild_copy(rebuild, old);
}

static void end_block(Inliner *inliner)
{
    Rebuild *rebuild = &inliner->rebuild;
    const Instruction *terminator = block_terminator(rebuild->old, rebuild->block);
    if (terminator->opcode != OP_RETURN || inliner->frames.count == 0) {
        rebuild_terminator(rebuild, rebuild->block);
        return;
    }
    Value result = rebuild_value(rebuild, terminator->a);
    build_jump(&rebuild->builder, LAST(inliner->frames).continuation, &result, result != NO_VALUE);
}

/* Moves on to the next block that can be reached, or to what follows a call. False at the end. */
static bool advance(Inliner *inliner)
{
    Rebuild *rebuild = &inliner->rebuild;
    for (;;) {
        for (BlockId block = rebuild->block + 1; block < rebuild->old->blocks.count; block++) {
            if (rebuild_enter(rebuild, block)) {
                rebuild_phis(rebuild, block);
                return true;
            }
        }
        if (inliner->frames.count == 0)
            return false;
        if (leave_callee(inliner))
            return true;
    }
}

/* The entry block was left empty. It is now given the allocas, and each of those that stood in for
 * one so far becomes a copy of it. */
static void fill_entry_block(Inliner *inliner)
{
    Function *function = inliner->function;
    Body *body = &function->body;
    Instruction jump = *block_terminator(body, ENTRY_BLOCK);
    block_at(body, ENTRY_BLOCK)->first = body->instructions.count;
    EACH(index, inliner->allocas.count) {
        Value stand_in = inliner->allocas.items[index];
        replace_by_copy(function, stand_in, function_append(function, *at(body, stand_in)));
    }
    block_at(body, ENTRY_BLOCK)->end = function_append(function, jump) + 1;
}

void inline_calls(Function *function, const InlinePlan *plan)
{
    if (!body_has(&function->body, OP_CALL) || !has_planned_call(plan, &function->body))
        return;
    Inliner inliner = {
        .function = function,
        .plan = plan,
        .budget = FREE_GROWTH + GROWTH_PER_INSTRUCTION * (int64_t)function->body.instructions.count,
    };
    Rebuild *rebuild = &inliner.rebuild;
    Builder *builder = &rebuild->builder;
    rebuild_start(rebuild, function);
    rebuild_enter(rebuild, ENTRY_BLOCK);
    BlockId start = builder_new_block(builder);
    build_jump(builder, start, NULL, 0);
    builder_enter(builder, start, ENTRY_BLOCK);
    do {
        for (Value value; (value = rebuild_next(rebuild));)
            copy_instruction(&inliner, value);
        end_block(&inliner);
    } while (advance(&inliner));
    fill_entry_block(&inliner);
    rebuild_finish(rebuild);
}
