/* Gives loads, stores and copies the alignment that their pointers are known or assumed to have, so
 * that they become fewer and wider. An alloca's place is the compiler's choice, so it is first
 * aligned for wide accesses. The assumptions have then served, and are dropped.
 * A copy that takes one load and one store becomes those. An access that is sure to run serves as
 * an assumption too. Needs alignment analysis. */
#include "analysis/alignment.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    WIDEST_ACCESS = 32,
    WIDEST_STACK_ACCESS = 16,
    SMALLEST_PADDED = 128, /* a smaller alloca gets only an alignment that divides its size */
};

typedef struct {
    Rewriter rewriter;
    Analyses *analyses;
    Assumptions assumptions;
    uint8_t *details; /* by value: its new one, or 0. NULL until there is one */
    bool has_short_copy;
} Aligner;

/* A load or store that is aligned to its size gains only by being merged. That pass can ask for
 * itself about all but assumptions. */
static inline bool is_underaligned(const Analyses *analyses, const Instruction *access)
{
    Opcode opcode = access->opcode;
    if (opcode != OP_LOAD && opcode != OP_STORE)
        return opcode_is_copy(opcode) || opcode == OP_MEMSET;
    return instruction_align(access) <
           access_size(analyses->function->types, analyses->body, access);
}

static void set_detail(Aligner *pass, Value value, uint8_t detail)
{
    const Body *body = pass->analyses->body;
    if (detail == at(body, value)->detail || !use_counts(pass->analyses)[value])
        return;
    if (!pass->details)
        pass->details = NEW(pass->analyses->function->scratch, uint8_t, body->instructions.count);
    pass->details[value] = detail;
}

static uint64_t raised(const Aligner *pass, Value pointer, BlockId block, uint64_t align)
{
    return align >= WIDEST_ACCESS ? align
                                  : min_u64(assumed_alignment(pass->analyses, &pass->assumptions,
                                                              pointer, block, align),
                                            WIDEST_ACCESS);
}

static void align_alloca(Aligner *pass, Value value, BlockId block)
{
    const Instruction *alloca = at(pass->analyses->body, value);
    uint64_t size;
    if (!constant_read(pass->analyses->body, alloca->a, &size) || size == 0)
        return;
    uint32_t align = (uint32_t)alignment_at(WIDEST_STACK_ACCESS, size < SMALLEST_PADDED ? size : 0);
    if (align <= instruction_align(alloca))
        return;
    set_detail(pass, value, align_detail(align));
    assume_congruence(pass->analyses, &pass->assumptions, value, (Congruence){align, 0}, block);
}

static void align_access(Aligner *pass, Value value, BlockId block)
{
    const Instruction *access = at(pass->analyses->body, value);
    uint64_t align = instruction_align(access);
    if (body_has(pass->analyses->body, OP_ASSUME) || is_underaligned(pass->analyses, access))
        set_detail(pass, value, align_detail(raised(pass, access->a, block, align)));
}

/* The integer that a copy moves, if one load and one store can; or void. As those, it can
 * be merged with its neighbours. */
static Type unit_of_copy(const Function *function, const Body *body, const Instruction *copy)
{
    uint64_t size = access_size(function->types, body, copy);
    if (copy->opcode == OP_MEMSET || !access_is_simple(copy->access) || !is_power_of_two(size) ||
        size >= WIDEST_STACK_ACCESS || size > copy_source_align(copy) ||
        size > copy_destination_align(copy))
        return TYPE_VOID;
    return type_integer(8 * (uint32_t)size);
}

static void align_copy(Aligner *pass, Value value, BlockId block)
{
    const Instruction *copy = at(pass->analyses->body, value);
    uint64_t source = copy_source_align(copy);
    if (copy->opcode != OP_MEMSET)
        source = raised(pass, copy->b, block, source);
    uint8_t detail =
        copy_alignments(raised(pass, copy->a, block, copy_destination_align(copy)), source);
    set_detail(pass, value, detail);
    Instruction aligned = *copy;
    aligned.detail = detail;
    pass->has_short_copy |=
        unit_of_copy(pass->analyses->function, pass->analyses->body, &aligned) != TYPE_VOID;
}

static void examine(Aligner *pass, const Instruction *instruction, Value value, BlockId block)
{
    switch (instruction->opcode) {
    case OP_ALLOCA: align_alloca(pass, value, block); break;
    case OP_LOAD:
    case OP_STORE: align_access(pass, value, block); break;
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET: align_copy(pass, value, block); break;
    default: break;
    }
}

/* Learns from the instructions that are sure to run if the first does. Returns the one after them.
 */
static Value learn_from_run(Aligner *pass, Value first, BlockId block)
{
    const Body *body = pass->analyses->body;
    const uint32_t *uses = use_counts(pass->analyses);
    for (Value value = first;; value++) {
        const Instruction *instruction = &body->instructions.items[value];
        if (may_stop_thread(instruction) || opcode_is(instruction->opcode, ENDS_BLOCK))
            return value + 1;
        bool is_assumption = instruction->opcode == OP_ASSUME;
        if (is_assumption || (uses[value] && is_simple_load_or_store(instruction)))
            assume_congruence(pass->analyses, &pass->assumptions, instruction->a,
                              (Congruence){1U << min_u32(instruction->detail, 31),
                                           is_assumption ? instruction->b : 0},
                              block);
    }
}

static bool may_gain(const Analyses *analyses)
{
    const Body *body = analyses->body;
    if (body_has(body, OP_ASSUME) || body_has(body, OP_ALLOCA))
        return true;
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            if (is_underaligned(analyses, &body->instructions.items[value]))
                return true;
    return false;
}

static Value visit(Rewriter *rewriter, Value old)
{
    const uint8_t *details = ((const Aligner *)rewriter)->details;
    if (opcode_of(rewriter->old, old) == OP_ASSUME)
        return NO_VALUE;
    bool is_raised = details && details[old];
    if (!is_raised && !opcode_is_copy(opcode_of(rewriter->old, old)))
        return rewriter_copy(rewriter, old);
    Builder *builder = &rewriter->builder;
    Instruction instruction = rewriter_instruction(rewriter, old);
    instruction.detail = is_raised ? details[old] : instruction.detail;
    Type unit = opcode_is_copy(instruction.opcode)
                    ? unit_of_copy(builder->function, builder->body, &instruction)
                    : TYPE_VOID;
    if (unit == TYPE_VOID)
        return build(builder, instruction);
    Value loaded =
        build(builder, (Instruction){.opcode = OP_LOAD,
                                     .detail = align_detail(copy_source_align(&instruction)),
                                     .access = instruction.access,
                                     .type = unit,
                                     .a = instruction.b});
    return build(builder,
                 (Instruction){.opcode = OP_STORE,
                               .detail = align_detail(copy_destination_align(&instruction)),
                               .a = instruction.a,
                               .b = loaded});
}

bool align_accesses(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    if (!may_gain(analyses))
        return false;
    Aligner pass = {.analyses = analyses};
    EACH_BLOCK(block, body) {
        Value unlearnt = block_at(body, block)->first;
        EACH_INSTRUCTION(value, body, block) {
            if (value == unlearnt)
                unlearnt = learn_from_run(&pass, value, block);
            examine(&pass, &body->instructions.items[value], value, block);
        }
    }
    if (!pass.details && !pass.has_short_copy && !body_has(body, OP_ASSUME))
        return false;
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
