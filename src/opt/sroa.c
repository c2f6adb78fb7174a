/* Scalar replacement of aggregates. Each slice of an alloca whose address does not escape becomes a
 * variable, and so SSA values. One run may free the allocas whose addresses were kept in these.
 * Needs escape analysis. */
#include "analysis/alloca_slices.h"
#include "debug/slices.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/constant_loads.h"
#include "rewrite/reinterpret.h"
#include "rewrite/ssa.h"

#define NO_SLICE UINT32_MAX

typedef struct {
    Rewriter rewriter;
    Slicing slicing;
    SsaBuilder ssa;    /* with a variable for each slice */
    SliceHomes *homes; /* NULL if no variable of the source lives in one */
} Promotion;

static void assign(Promotion *promotion, uint32_t slice, Value value)
{
    ssa_assign(&promotion->ssa, slice, value, promotion->rewriter.block);
    if (promotion->homes)
        bind_slice(promotion->homes, slice, value);
}

static void bind_phis(Promotion *promotion)
{
    const SsaBuilder *ssa = &promotion->ssa;
    for (uint32_t link = ssa->phis[promotion->rewriter.block]; link;
         link = ssa->links.items[link - 1].next) {
        uint32_t slice = ssa->links.items[link - 1].item;
        bind_slice(promotion->homes, slice, ssa->variables[slice].value);
    }
}

/* The part of a slice that lies at the start of a run of bytes. */
typedef struct {
    uint32_t slice;
    uint32_t offset, size;
    Type type; /* the slice's own, if this is all of it */
} Overlap;

static Overlap overlap_at(const Slicing *slicing, uint32_t start, uint32_t size)
{
    uint32_t index = slicing->slice_of_byte[start];
    const Slice *slice = &slicing->slices.items[index];
    uint32_t offset = start - slice->start;
    size = min_u32(size, slice->size - offset);
    return (Overlap){index, offset, size,
                     size == slice->size ? slice->type : type_integer(8 * size)};
}

/* The slice that a value of this type fills exactly, as most do; or NO_SLICE. */
static inline uint32_t exact_slice(const Slicing *slicing, uint32_t start, Type type)
{
    if (type_is_aggregate(type))
        return NO_SLICE;
    uint32_t index = slicing->slice_of_byte[start];
    const Slice *slice = &slicing->slices.items[index];
    return slice->start == start && slice->type == type ? index : NO_SLICE;
}

static void expect_bytes(Promotion *promotion, uint32_t start, uint32_t size, BlockId block,
                         bool is_write)
{
    for (uint32_t end = start + size; start < end;) {
        Overlap overlap = overlap_at(&promotion->slicing, start, end - start);
        if (!is_write || overlap.size != promotion->slicing.slices.items[overlap.slice].size)
            ssa_expect_read(&promotion->ssa, overlap.slice, block);
        if (is_write)
            ssa_expect_assignment(&promotion->ssa, overlap.slice, block);
        start += overlap.size;
    }
}

static void expect_value(Promotion *promotion, uint32_t start, Type type, BlockId block,
                         bool is_write)
{
    uint32_t slice = exact_slice(&promotion->slicing, start, type);
    if (slice != NO_SLICE) {
        (is_write ? ssa_expect_assignment : ssa_expect_read)(&promotion->ssa, slice, block);
        return;
    }
    const Types *types = promotion->ssa.function->types;
    uint32_t size = (uint32_t)type_store_size(types, type);
    if (size == 0 || !is_accessed_by_member(type)) {
        expect_bytes(promotion, start, size, block, is_write);
        return;
    }
    EACH(index, type_member_count(types, type))
        expect_value(promotion, start + (uint32_t)type_member_offset(types, type, index),
                     type_member(types, type, index), block, is_write);
}

static void expect_access(Promotion *promotion, const Function *function, Site site)
{
    const Body *body = &function->body;
    const Slicing *slicing = &promotion->slicing;
    const Instruction *access = at(body, site.value);
    if (opcode_is_copy(access->opcode) && sliced_alloca(slicing, access->b))
        expect_bytes(promotion, sliced_byte(slicing, access->b),
                     (uint32_t)access_size(function->types, body, access), site.block, false);
    const SlicedAlloca *alloca = sliced_alloca(slicing, access->a);
    if (!alloca)
        return;
    uint32_t start = sliced_byte(slicing, access->a);
    switch (access->opcode) {
    case OP_LOAD: expect_value(promotion, start, access->type, site.block, false); break;
    case OP_STORE:
        expect_value(promotion, start, type_of(body, access->b), site.block, true);
        break;
    case OP_LIFETIME_START:
        for (uint32_t slice = alloca->first_slice; slice < alloca->slice_end; slice++)
            ssa_expect_assignment(&promotion->ssa, slice, site.block);
        break;
    case OP_LIFETIME_END: break;
    default:
        expect_bytes(promotion, start, (uint32_t)access_size(function->types, body, access),
                     site.block, true);
    }
}

static Value read_overlap(Promotion *promotion, Overlap overlap, Type type)
{
    Value whole = ssa_read(&promotion->ssa, overlap.slice);
    return build_bytes_of(&promotion->rewriter.builder, whole, overlap.offset, type);
}

static void write_overlap(Promotion *promotion, Overlap overlap, Value part)
{
    Builder *builder = &promotion->rewriter.builder;
    const Slice *slice = &promotion->slicing.slices.items[overlap.slice];
    if (overlap.size == slice->size) {
        assign(promotion, overlap.slice, build_bytes_of(builder, part, 0, slice->type));
        return;
    }
    /* The old bytes stay in place of undefined ones. */
    Value whole = ssa_read(&promotion->ssa, overlap.slice);
    if (opcode_of(builder->body, part) == OP_UNDEF && !may_replace_undef(builder->body, whole))
        whole = build_unary(builder, OP_FREEZE, slice->type, whole);
    assign(promotion, overlap.slice, build_bytes_replaced(builder, whole, overlap.offset, part));
}

static Value read_value(Promotion *promotion, uint32_t start, Type type)
{
    uint32_t slice = exact_slice(&promotion->slicing, start, type);
    if (slice != NO_SLICE)
        return ssa_read(&promotion->ssa, slice);
    Builder *builder = &promotion->rewriter.builder;
    const Types *types = builder->function->types;
    uint32_t size = (uint32_t)type_store_size(types, type);
    if (size == 0)
        return constant_undef(builder->function, type);
    if (is_accessed_by_member(type)) {
        uint32_t count = (uint32_t)type_member_count(types, type);
        Value *members = NEW_UNSET(builder->function->scratch, Value, count);
        EACH(index, count)
            members[index] =
                read_value(promotion, start + (uint32_t)type_member_offset(types, type, index),
                           type_member(types, type, index));
        return build_list(builder, (Instruction){.opcode = OP_BUILD, .type = type}, members, count);
    }
    Overlap overlap = overlap_at(&promotion->slicing, start, size);
    if (overlap.size == size)
        return read_overlap(promotion, overlap, type);
    Value bits = constant_undef(builder->function, type_integer(8 * size));
    for (uint32_t offset = 0; offset < size; offset += overlap.size) {
        overlap = overlap_at(&promotion->slicing, start + offset, size - offset);
        bits = build_bytes_replaced(builder, bits, offset,
                                    read_overlap(promotion, overlap, overlap.type));
    }
    return build_bytes_of(builder, bits, 0, type);
}

static void write_value(Promotion *promotion, uint32_t start, Value value)
{
    Builder *builder = &promotion->rewriter.builder;
    const Types *types = builder->function->types;
    Type type = type_of(builder->body, value);
    uint32_t slice = exact_slice(&promotion->slicing, start, type);
    if (slice != NO_SLICE) {
        assign(promotion, slice, value);
        return;
    }
    uint32_t size = (uint32_t)type_store_size(types, type);
    if (size != 0 && is_accessed_by_member(type)) {
        EACH(index, type_member_count(types, type))
            write_value(promotion, start + (uint32_t)type_member_offset(types, type, index),
                        build_member(builder, value, index));
        return;
    }
    for (uint32_t offset = 0; offset < size;) {
        Overlap overlap = overlap_at(&promotion->slicing, start + offset, size - offset);
        write_overlap(promotion, overlap, build_bytes_of(builder, value, offset, overlap.type));
        offset += overlap.size;
    }
}

static void rewrite_fill(Promotion *promotion, const Instruction *fill, uint32_t size)
{
    Builder *builder = &promotion->rewriter.builder;
    uint32_t start = sliced_byte(&promotion->slicing, fill->a);
    Value byte = rewriter_value(&promotion->rewriter, fill->b);
    for (uint32_t offset = 0; offset < size;) {
        Overlap overlap =
            overlap_at(&promotion->slicing, start + offset, min_u32(size - offset, 8));
        write_overlap(promotion, overlap, build_byte_splat(builder, byte, overlap.size));
        offset += overlap.size;
    }
}

/* An access of one piece of the side of a copy that stays in memory. */
static Instruction piece_access(Promotion *promotion, Opcode opcode, Value pointer, uint32_t align,
                                uint32_t offset)
{
    Rewriter *rewriter = &promotion->rewriter;
    return (Instruction){
        .opcode = (uint8_t)opcode,
        .detail = align_detail(alignment_at(align, offset)),
        .a = build_offset(&rewriter->builder, rewriter_value(rewriter, pointer), offset),
    };
}

static Value read_piece(Promotion *promotion, const Instruction *copy, uint32_t offset, Type type)
{
    if (sliced_alloca(&promotion->slicing, copy->b))
        return read_value(promotion, sliced_byte(&promotion->slicing, copy->b) + offset, type);
    Instruction load = piece_access(promotion, OP_LOAD, copy->b, copy_source_align(copy), offset);
    load.type = type;
    Value known = fold_constant_load(promotion->ssa.function, load.a, type);
    return known ? known : build(&promotion->rewriter.builder, load);
}

static void write_piece(Promotion *promotion, const Instruction *copy, uint32_t offset, Value piece)
{
    if (sliced_alloca(&promotion->slicing, copy->a)) {
        write_value(promotion, sliced_byte(&promotion->slicing, copy->a) + offset, piece);
        return;
    }
    Instruction store =
        piece_access(promotion, OP_STORE, copy->a, copy_destination_align(copy), offset);
    store.b = piece;
    build(&promotion->rewriter.builder, store);
}

/* Every piece is read before any is written, as the two sides may overlap. */
static void rewrite_copy(Promotion *promotion, const Instruction *copy, uint32_t size)
{
    const Slicing *slicing = &promotion->slicing;
    uint32_t start = sliced_byte(slicing, sliced_alloca(slicing, copy->a) ? copy->a : copy->b);
    Value *pieces = NEW_UNSET(promotion->ssa.function->scratch, Value, size);
    Overlap overlap;
    for (uint32_t offset = 0; offset < size; offset += overlap.size) {
        overlap = overlap_at(slicing, start + offset, size - offset);
        pieces[offset] = read_piece(promotion, copy, offset, overlap.type);
    }
    for (uint32_t offset = 0; offset < size; offset += overlap.size) {
        overlap = overlap_at(slicing, start + offset, size - offset);
        write_piece(promotion, copy, offset, pieces[offset]);
    }
}

static Value rewrite(Promotion *promotion, Value old)
{
    Rewriter *rewriter = &promotion->rewriter;
    Function *function = rewriter->builder.function;
    const Slicing *slicing = &promotion->slicing;
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    const SlicedAlloca *alloca =
        sliced_alloca(slicing, instruction->opcode == OP_ALLOCA ? old : operand_in(instruction, 0));
    if (!alloca && !(opcode_is_copy(instruction->opcode) && sliced_alloca(slicing, instruction->b)))
        return rewriter_copy(rewriter, old);

    switch (instruction->opcode) {
    case OP_ICMP: return constant_bits(function, TYPE_I1, instruction->detail == PREDICATE_NE);
    case OP_LOAD:
        return read_value(promotion, sliced_byte(slicing, instruction->a), instruction->type);
    case OP_STORE:
        write_value(promotion, sliced_byte(slicing, instruction->a),
                    rewriter_value(rewriter, instruction->b));
        break;
    case OP_MEMSET:
        rewrite_fill(promotion, instruction,
                     (uint32_t)access_size(function->types, rewriter->old, instruction));
        break;
    case OP_MEMCPY:
    case OP_MEMMOVE:
        rewrite_copy(promotion, instruction,
                     (uint32_t)access_size(function->types, rewriter->old, instruction));
        break;
    case OP_LIFETIME_START:
        for (uint32_t slice = alloca->first_slice; slice < alloca->slice_end; slice++)
            assign(promotion, slice, NO_VALUE);
        break;
    case OP_LIFETIME_END:
        for (uint32_t slice = alloca->first_slice; promotion->homes && slice < alloca->slice_end;
             slice++)
            bind_slice(promotion->homes, slice, NO_VALUE);
        break;
    default: break;
    }
    return NO_VALUE;
}

static void carry(Rewriter *rewriter, const Edge *edge)
{
    ssa_carry(&((Promotion *)rewriter)->ssa, rewriter, edge);
}

static bool plan(Promotion *promotion, Function *function, Analyses *analyses)
{
    const Slicing *slicing = &promotion->slicing;
    if (!slice_allocas(&promotion->slicing, analyses))
        return false;
    ssa_start(&promotion->ssa, function, &function->body, slicing->slices.count);
    EACH(index, slicing->slices.count)
        promotion->ssa.variables[index].type = slicing->slices.items[index].type;
    if (function->body.blocks.count == 1)
        return true;
    EACH(index, slicing->trace->accesses.count)
        expect_access(promotion, function, slicing->trace->accesses.items[index]);
    return ssa_place_phis(&promotion->ssa);
}

bool promote_allocas(Function *function, Analyses *analyses)
{
    Promotion promotion;
    Rewriter *rewriter = &promotion.rewriter;
    if (!plan(&promotion, function, analyses))
        return false;
    promotion.homes =
        function->body.bindings.count ? find_slice_homes(function, &promotion.slicing) : NULL;
    rewriter_start(rewriter, function, analyses);
    rewriter->carry = carry;
    EACH_BLOCK(block, rewriter->old) {
        if (!rewriter_enter(rewriter, block))
            continue;
        rewriter_phis(rewriter);
        ssa_enter(&promotion.ssa, rewriter);
        if (promotion.homes)
            bind_phis(&promotion);
        for (Value value; (value = rewriter_next(rewriter));)
            rewriter_map(rewriter, value, rewrite(&promotion, value));
        rewriter_terminator(rewriter);
    }
    rewriter_finish(rewriter);
    return true;
}
