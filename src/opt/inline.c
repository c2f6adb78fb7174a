/* Inlining. Each callee has been simplified already, and analysis/inline_cost.h has judged it by
 * its size then.
 *
 * A function that is itself to be inlined takes in only small callees. The larger ones wait for the
 * function that is compiled, which copies them in from the top down in one rewrite. So a long chain
 * of calls is not copied again at every link, and a call in a branch that the arguments rule out is
 * never reached. Needs the call graph. */
#include "analysis/alias.h"
#include "analysis/call_graph.h"
#include "debug/bindings.h"
#include "ir/calls.h"
#include "ir/cycles.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/by_value.h"
#include "rewrite/import.h"
#include "rewrite/rewriter.h"

enum {
    /* How many instructions one function may take in, beyond a multiple of its own. */
    FREE_GROWTH = 200000,
    GROWTH_PER_INSTRUCTION = 8,
    ENTRIES_PER_INSTRUCTION = 16,
    /* What a callee takes in, since all of it is kept. Each level also adds to its source lines. */
    LARGEST_EARLY = 80,
    DEEPEST_EARLY = 128,
    MOST_INDIRECT_CALLS = 64,
    MOST_ASSEMBLIES = 1024, /* that are searched for a declaration */
};

/* A call whose callee is being copied. */
typedef struct {
    Rewriter caller;
    Value call;
    Value *arguments;
    BlockId continuation;
    Indices temporaries;                   /* allocas whose lifetime ends on return */
    const uint32_t *cycles;                /* the caller's */
    uint32_t first_variable, variable_end; /* of the source program, that the callee brought */
    bool is_repeated;                      /* it is in a cycle, or the call of an outer frame is */
} Frame;

typedef struct {
    Rewriter rewriter; /* over the innermost body */
    Function *function;
    ARRAY(Frame) frames;
    const uint32_t *cycles;  /* of the innermost body; NULL until it has a call */
    uint32_t indirect_calls; /* of the old body, and of the callees copied so far */
} Inliner;

/* Importing a body also takes time for the values and lines that simplifying it has left unused.
 * The lines are judged by its size as it was read, so that debug metadata decides nothing. */
static uint32_t copying_cost(const Summary *summary)
{
    const Function *callee = summary->function;
    uint32_t entries = callee->body.instructions.count + callee->body.constants->values.count +
                       callee->symbol->function.size + callee->growth;
    return max_u32(summary->size, entries / ENTRIES_PER_INSTRUCTION);
}

/* A name may be declared only once in a function. The first declaration is still copied in, as is
 * any that the IR insists on, since the caller's assembly may use the name. */
static bool may_redeclare(const Function *function, const Summary *summary)
{
    if (!summary->declares_name || (summary->function->symbol->attributes & FUNCTION_ALWAYS_INLINE))
        return false;
    EACH(index, function->assemblies.count)
        if (index == MOST_ASSEMBLIES || function->assemblies.items[index].declares_name)
            return true;
    return false;
}

/* Such a callee pays for calls wherever it stands, and ptxas takes more than linear time over a
 * function with many. */
static bool adds_too_many_calls(const Inliner *inliner, const Summary *summary)
{
    return summary->has_indirect_call && inliner->indirect_calls >= MOST_INDIRECT_CALLS &&
           summary->size > LARGEST_EARLY &&
           !(summary->function->symbol->attributes & FUNCTION_ALWAYS_INLINE);
}

/* The summary of the callee, if the call is to be inlined; or NULL. */
static const Summary *choose_callee(const Inliner *inliner, const Analyses *analyses, SymbolId id,
                                    const Instruction *call)
{
    const Function *function = analyses->function;
    const Summary *summary = summary_of(analyses, id);
    if (!summary || summary->inlined_size == 0 || may_redeclare(function, summary) ||
        adds_too_many_calls(inliner, summary))
        return NULL;
    const Function *callee = summary->function;
    const Signature *signature = &callee->symbol->function.signature;
    const Signature *site = &function->calls.items[call->c];
    bool fits = arguments_fit(site, signature) && site->count == signature->count &&
                site->result.type == signature->result.type &&
                (function->flushes_f32 || !callee->flushes_f32);
    bool must_wait = function->is_callee && (summary->inlined_size > LARGEST_EARLY ||
                                             callee->inline_depth >= DEEPEST_EARLY);
    uint64_t budget =
        FREE_GROWTH + GROWTH_PER_INSTRUCTION * (uint64_t)function->symbol->function.size;
    return fits && !must_wait && function->growth + copying_cost(summary) <= budget ? summary
                                                                                    : NULL;
}

/* Counts the indirect calls. Returns whether to inline any call. */
static bool survey_calls(Inliner *inliner, const Analyses *analyses)
{
    const Body *body = analyses->body;
    Indices direct = {0};
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *call = &body->instructions.items[value];
            if (direct_callee(body, call))
                PUSH(inliner->function->scratch, direct, value);
            else
                inliner->indirect_calls += call->opcode == OP_CALL;
        }
    }
    EACH(index, direct.count) {
        const Instruction *call = at(body, direct.items[index]);
        if (choose_callee(inliner, analyses, direct_callee(body, call), call))
            return true;
    }
    return false;
}

static void mark_lifetime(Builder *builder, Opcode marker, Value alloca)
{
    build(builder, (Instruction){.opcode = (uint8_t)marker, .a = alloca});
}

/* An alloca that lives for as long as the frame does. */
static Value build_temporary(Inliner *inliner, Instruction alloca, Frame *frame)
{
    Value value = rewriter_entry_alloca(&inliner->rewriter, alloca);
    mark_lifetime(&inliner->rewriter.builder, OP_LIFETIME_START, value);
    PUSH(inliner->function->scratch, frame->temporaries, value);
    return value;
}

static void pass_arguments(Inliner *inliner, Frame *frame, const Signature *signature)
{
    Function *function = inliner->function;
    Rewriter *rewriter = &inliner->rewriter;
    const Value *operands = operands_of(rewriter->old, at(rewriter->old, frame->call)).items + 1;
    frame->arguments = NEW_UNSET(function->scratch, Value, signature->count);
    EACH(index, signature->count) {
        const Parameter *parameter = &signature->parameters[index];
        Value argument = rewriter_value(rewriter, operands[index]);
        if (parameter->passing & PASS_BY_VALUE) {
            Value copy = build_temporary(inliner, by_value_alloca(function, parameter), frame);
            build(&rewriter->builder, by_value_copy(function, parameter, copy, argument));
            argument = copy;
        }
        frame->arguments[index] = argument;
    }
}

static void enter_callee(Inliner *inliner, Value call, const Summary *summary)
{
    Function *function = inliner->function;
    Rewriter *rewriter = &inliner->rewriter;
    function->growth += copying_cost(summary);
    function->must_keep_long_loops |= summary->function->must_keep_long_loops;
    function->awaits_grid |= summary->function->awaits_grid;
    function->inline_depth = max_u32(function->inline_depth, summary->function->inline_depth + 1);
    Frame frame = {.call = call, .continuation = builder_new_block(&rewriter->builder)};
    pass_arguments(inliner, &frame, &summary->function->symbol->function.signature);
    frame.cycles =
        inliner->cycles ? inliner->cycles : number_cycles(rewriter->old, function->scratch);
    frame.is_repeated = frame.cycles[rewriter->block] ||
                        (inliner->frames.count && LAST(inliner->frames).is_repeated);
    inliner->cycles = NULL;
    frame.first_variable = function->variables.count;
    const Body *body =
        import_body(function, summary, rewriter->builder.location, frame.is_repeated);
    frame.variable_end = function->variables.count;
    rewriter_enter_body(rewriter, &frame.caller, body, summary->uses);
    PUSH(function->scratch, inliner->frames, frame);
}

/* False if the callee never returns, so that the rest of the caller's block is dead. */
static bool leave_callee(Inliner *inliner)
{
    Rewriter *rewriter = &inliner->rewriter;
    const Frame *frame = &POP(inliner->frames);
    rewriter_leave_body(rewriter, &frame->caller);
    inliner->cycles = frame->cycles;
    Value result = NO_VALUE;
    if (!rewriter_continue_in(rewriter, frame->continuation, type_of(rewriter->old, frame->call),
                              &result))
        return false;
    rewriter_map(rewriter, frame->call, result);
    if (frame->variable_end > frame->first_variable)
        end_inlined_variables(inliner->function, frame->first_variable, frame->variable_end);
    EACH(index, frame->temporaries.count)
        mark_lifetime(&rewriter->builder, OP_LIFETIME_END, frame->temporaries.items[index]);
    return true;
}

/* Such a marker only spoils some bytes. In the caller it would bound the life of a whole alloca. */
static bool marks_argument(const Body *body, const Instruction *instruction)
{
    return opcode_is_lifetime_marker(instruction->opcode) &&
           opcode_of(body, underlying_object(body, instruction->a)) == OP_ARGUMENT;
}

static Value copy_instruction(Inliner *inliner, Value old)
{
    Rewriter *rewriter = &inliner->rewriter;
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    Frame *frame = inliner->frames.count ? &LAST(inliner->frames) : NULL;
    if (frame && instruction->opcode == OP_ARGUMENT)
        return frame->arguments[instruction->a];
    if (is_static_alloca(instruction, rewriter->block))
        return frame && !body_has(rewriter->old, OP_LIFETIME_START)
                   ? build_temporary(inliner, *instruction, frame)
                   : rewriter_entry_alloca(rewriter, *instruction);
    if (marks_argument(rewriter->old, instruction))
        return NO_VALUE;
    Value copy = rewriter_copy(rewriter, old);
    const Body *body = rewriter->builder.body;
    if (frame && instruction->opcode == OP_CALL)
        inliner->indirect_calls += !direct_callee(body, at(body, copy));
    return copy;
}

/* The callee's address may have become a constant only now. */
static const Summary *callee_to_inline(const Inliner *inliner, Value old)
{
    const Rewriter *rewriter = &inliner->rewriter;
    const Instruction *call = &rewriter->old->instructions.items[old];
    if (call->opcode != OP_CALL)
        return NULL;
    Value address = rewriter_value(rewriter, operands_of(rewriter->old, call).items[0]);
    return choose_callee(inliner, rewriter->analyses, symbol_at(rewriter->builder.body, address),
                         call);
}

static void end_block(Inliner *inliner)
{
    Rewriter *rewriter = &inliner->rewriter;
    const Instruction *terminator = block_terminator(rewriter->old, rewriter->block);
    if (terminator->opcode != OP_RETURN || inliner->frames.count == 0) {
        rewriter_terminator(rewriter);
        return;
    }
    Value result = rewriter_value(rewriter, terminator->a);
    build_jump(&rewriter->builder, LAST(inliner->frames).continuation, &result, result != NO_VALUE);
}

/* Moves on to the next block that can be reached, or to what follows a call. False at the end. */
static bool advance(Inliner *inliner)
{
    Rewriter *rewriter = &inliner->rewriter;
    for (;;) {
        for (BlockId block = rewriter->block + 1; block < rewriter->old->blocks.count; block++) {
            if (rewriter_enter(rewriter, block)) {
                rewriter_phis(rewriter);
                return true;
            }
        }
        if (inliner->frames.count == 0)
            return false;
        if (leave_callee(inliner))
            return true;
    }
}

bool inline_calls(Function *function, Analyses *analyses)
{
    Inliner inliner = {.function = function};
    if (!survey_calls(&inliner, analyses))
        return false;
    Rewriter *rewriter = &inliner.rewriter;
    rewriter_start(rewriter, function, analyses);
    rewriter_enter(rewriter, ENTRY_BLOCK);
    do {
        for (Value value; (value = rewriter_next(rewriter));) {
            const Summary *callee = callee_to_inline(&inliner, value);
            if (callee)
                enter_callee(&inliner, value, callee);
            else
                rewriter_map(rewriter, value, copy_instruction(&inliner, value));
        }
        end_block(&inliner);
    } while (advance(&inliner));
    rewriter_finish(rewriter);
    return true;
}
