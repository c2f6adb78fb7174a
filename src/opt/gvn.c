/* Global value numbering. The builder gives equal pure instructions one value, and this pass adds
 * the rest: instruction combining, phis that pass one value around, and loads whose value is at
 * hand from an earlier access or from a constant.
 *
 * It always rewrites, so the passes after it can tell equal values by their numbers. Needs memory
 * SSA and alias analysis. */
#include "analysis/alias.h"
#include "analysis/memory_ssa.h"
#include "analysis/redundant_phis.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/combine.h"
#include "rewrite/constant_loads.h"
#include "rewrite/reinterpret.h"
#include "rewrite/rewriter.h"

enum {
    LONGEST_WALK = 100, /* in writes and edges, from a load back to the access that it repeats */
    INSTRUCTIONS_PER_BUCKET = 4,
};

/* A load or store in a block that dominates the current one. */
typedef struct {
    Address address; /* in the new body */
    Value content;   /* likewise */
    Value access;    /* in the old body */
    BlockId block;   /* likewise */
    uint32_t next;   /* in its bucket, from 1 */
} Available;

typedef struct {
    Rewriter rewriter;
    ARRAY(Available) available; /* a stack, in the order of the dominator tree */
    uint32_t *buckets;
    uint32_t bucket_mask;
} Numbering;

static uint32_t *bucket_of(const Numbering *pass, Address address)
{
    Value words[] = {address.base, (uint32_t)address.offset};
    return &pass->buckets[values_digest(words, COUNT_OF(words)) & pass->bucket_mask];
}

static void leave_scopes(Numbering *pass)
{
    const Rewriter *rewriter = &pass->rewriter;
    while (pass->available.count &&
           !dominates(rewriter->old, LAST(pass->available).block, rewriter->block)) {
        Available gone = POP(pass->available);
        *bucket_of(pass, gone.address) = gone.next;
    }
}

static void make_available(Numbering *pass, Address address, Value content, Value access)
{
    uint32_t *bucket = bucket_of(pass, address);
    PUSH(pass->rewriter.builder.function->scratch, pass->available,
         (Available){address, content, access, pass->rewriter.block, *bucket});
    *bucket = pass->available.count;
}

static const Available *latest_access(const Numbering *pass, Address address)
{
    for (uint32_t link = *bucket_of(pass, address); link;) {
        const Available *known = &pass->available.items[link - 1];
        if (known->address.base == address.base && known->address.offset == address.offset)
            return known;
        link = known->next;
    }
    return NULL;
}

/* Whether a load of one type can take its bytes from a value of another. */
static bool covers(const Types *types, Type whole, Type part)
{
    if (whole == part)
        return true;
    if (type_is_aggregate(whole) || type_is_aggregate(part) || type_is_vector(whole) ||
        type_is_vector(part))
        return false;
    uint32_t bits = type_bits(type_without_pointers(types, whole));
    return bits % 8 == 0 && bits == type_bits(type_without_pointers(types, part));
}

/* What the load would find, or NO_VALUE. */
static Value forward_to_load(Numbering *pass, Value old, const Instruction *load, Address address)
{
    Builder *builder = &pass->rewriter.builder;
    Analyses *analyses = pass->rewriter.analyses;
    const Available *earlier = latest_access(pass, address);
    if (!earlier ||
        !covers(builder->function->types, type_of(builder->body, earlier->content), load->type))
        return NO_VALUE;
    if (!access_is_read_only(load->access)) {
        MemoryState since = memory_after(analyses, earlier->access);
        if (nearest_clobber(analyses, old, since, LONGEST_WALK) != since)
            return NO_VALUE;
    }
    return build_bytes_of(builder, earlier->content, 0, load->type);
}

OUT_OF_LINE static Value number_access(Numbering *pass, Value old)
{
    Builder *builder = &pass->rewriter.builder;
    Instruction access = rewriter_instruction(&pass->rewriter, old);
    Address address = split_address(builder->body, access.a);
    if (access.opcode == OP_STORE) {
        make_available(pass, address, access.b, old);
        return build_exactly(builder, access);
    }
    Value content = fold_constant_load(builder->function, access.a, access.type);
    if (content)
        return content;
    content = forward_to_load(pass, old, &access, address);
    if (!content)
        content = build_exactly(builder, access);
    make_available(pass, address, content, old);
    return content;
}

static Value number_instruction(Numbering *pass, Value old)
{
    Rewriter *rewriter = &pass->rewriter;
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    if (is_simple_load_or_store(instruction))
        return number_access(pass, old);
    Combiner combine = COMBINERS[instruction->opcode];
    return combine ? combine(&rewriter->builder, rewriter_instruction(rewriter, old))
                   : rewriter_copy(rewriter, old);
}

static void bypass_phis(Rewriter *rewriter, const Value *equals)
{
    const Block *block = block_at(rewriter->old, rewriter->block);
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        if (rewriter->uses[phi] && equals[phi] != phi)
            rewriter_map(rewriter, phi, rewriter_value(rewriter, equals[phi]));
}

bool number_values(Function *function, Analyses *analyses)
{
    uint32_t buckets = (uint32_t)ceil_power_of_two(
        function->body.instructions.count / INSTRUCTIONS_PER_BUCKET + 1);
    Numbering pass = {.buckets = NEW(function->scratch, uint32_t, buckets),
                      .bucket_mask = buckets - 1};
    Rewriter *rewriter = &pass.rewriter;
    const Value *equals = find_redundant_phis(analyses);
    rewriter_start(rewriter, function, analyses);
    EACH_BLOCK(block, rewriter->old) {
        if (!rewriter_enter(rewriter, block))
            continue;
        leave_scopes(&pass);
        rewriter_phis(rewriter);
        if (equals)
            bypass_phis(rewriter, equals);
        for (Value value; (value = rewriter_next(rewriter));)
            rewriter_map(rewriter, value, number_instruction(&pass, value));
        rewriter_terminator(rewriter);
    }
    rewriter_finish(rewriter);
    return true;
}
