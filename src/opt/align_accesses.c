/* Gives loads, stores and copies the alignment that their pointers are known or assumed to have, so
 * that they become fewer and wider. An access that is sure to run serves as an assumption too. An
 * alloca's place is the compiler's choice, so it is first aligned for wide accesses.
 *
 * Alignments are raised in place, since no analysis keeps them. A rewrite then drops the
 * assumptions, and turns a copy that takes one load and one store into those. Needs alignment
 * analysis. */
#include "analysis/access_lists.h"
#include "analysis/alignment.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    WIDEST_ACCESS = 32,
    WIDEST_STACK_ACCESS = 16,
    SMALLEST_PADDED = 128, /* a smaller alloca gets only an alignment that divides its size */
};

typedef struct {
    Analyses *analyses;
    Assumptions assumptions;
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

static uint64_t raised(const Aligner *pass, Value pointer, BlockId block, uint64_t align)
{
    return align >= WIDEST_ACCESS ? align
                                  : min_u64(assumed_alignment(pass->analyses, &pass->assumptions,
                                                              pointer, block, align),
                                            WIDEST_ACCESS);
}

static void align_alloca(const Body *body, Instruction *alloca)
{
    uint64_t size;
    if (!constant_read(body, alloca->a, &size) || size == 0)
        return;
    uint64_t align = alignment_at(WIDEST_STACK_ACCESS, size < SMALLEST_PADDED ? size : 0);
    if (align > instruction_align(alloca))
        alloca->detail = align_detail(align);
}

static void align_access(Aligner *pass, Instruction *access, BlockId block)
{
    if (body_has(pass->analyses->body, OP_ASSUME) || is_underaligned(pass->analyses, access))
        access->detail = align_detail(raised(pass, access->a, block, instruction_align(access)));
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

static void align_copy(Aligner *pass, Instruction *copy, BlockId block)
{
    uint64_t source = copy_source_align(copy);
    if (copy->opcode != OP_MEMSET)
        source = raised(pass, copy->b, block, source);
    copy->detail =
        copy_alignments(raised(pass, copy->a, block, copy_destination_align(copy)), source);
    pass->has_short_copy |=
        unit_of_copy(pass->analyses->function, pass->analyses->body, copy) != TYPE_VOID;
}

static void examine(Aligner *pass, Instruction *instruction, BlockId block)
{
    switch (instruction->opcode) {
    case OP_ALLOCA: align_alloca(pass->analyses->body, instruction); break;
    case OP_LOAD:
    case OP_STORE: align_access(pass, instruction, block); break;
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET: align_copy(pass, instruction, block); break;
    default: break;
    }
}

/* Learns from the accesses that are sure to run if the first does. Returns the place after them. */
static uint32_t learn_from_run(Aligner *pass, Values accesses, uint32_t place, BlockId block)
{
    while (place < accesses.count) {
        const Instruction *instruction = at(pass->analyses->body, accesses.items[place++]);
        if (may_stop_thread(instruction))
            break;
        bool is_assumption = instruction->opcode == OP_ASSUME;
        if (is_assumption || is_simple_load_or_store(instruction))
            assume_congruence(pass->analyses, &pass->assumptions, instruction->a,
                              (Congruence){1U << min_u32(instruction->detail, 31),
                                           is_assumption ? instruction->b : 0},
                              block);
    }
    return place;
}

static bool may_gain(const Analyses *analyses, const AccessLists *lists)
{
    const Body *body = analyses->body;
    EACH(place, lists->starts[body->blocks.count]) {
        const Instruction *instruction = &body->instructions.items[lists->values[place]];
        if (instruction->opcode == OP_ASSUME || instruction->opcode == OP_ALLOCA ||
            is_underaligned(analyses, instruction))
            return true;
    }
    return false;
}

static Value visit(Rewriter *rewriter, Value old)
{
    if (opcode_of(rewriter->old, old) == OP_ASSUME)
        return NO_VALUE;
    Builder *builder = &rewriter->builder;
    const Instruction *original = at(rewriter->old, old);
    Type unit = opcode_is_copy(original->opcode)
                    ? unit_of_copy(builder->function, rewriter->old, original)
                    : TYPE_VOID;
    if (unit == TYPE_VOID)
        return rewriter_copy(rewriter, old);
    Instruction instruction = rewriter_instruction(rewriter, old);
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

/* Returns whether it has built a new body. */
bool align_accesses(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const AccessLists *lists = list_accesses(analyses);
    if (!may_gain(analyses, lists))
        return false;
    Aligner pass = {.analyses = analyses};
    EACH_BLOCK(block, body) {
        Values accesses = accesses_in(lists, block);
        for (uint32_t place = 0, learnt = 0; place < accesses.count; place++) {
            if (place == learnt)
                learnt = learn_from_run(&pass, accesses, place, block);
            examine(&pass, at(body, accesses.items[place]), block);
        }
    }
    if (!pass.has_short_copy && !body_has(body, OP_ASSUME))
        return false;
    Rewriter rewriter;
    rewriter_run(&rewriter, function, analyses, visit);
    return true;
}
