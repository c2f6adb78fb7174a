/* CFG simplification. Speculates a few cheap instructions to turn a short branch into selects (if-
 * conversion), or two branches with a common destination into one on a compound condition. Empty
 * blocks are skipped on the way, and the rewriter joins straight runs. */
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { MOST_HOISTED = 6, MOST_SELECTS = 6, LONGEST_SIDE = 16, NOT_HOISTABLE = 1000 };
enum {
    MOST_ARGUMENTS = 16
}; /* that an edge takes over from an empty block that others enter too */

/* Of an operation on more than 64 bits. */
static uint32_t wide_cost(const Instruction *instruction)
{
    bool is_linear = instruction->opcode == OP_ADD || instruction->opcode == OP_SUB ||
                     instruction->opcode == OP_SELECT;
    return is_linear ? type_bits(instruction->type) / 64 : NOT_HOISTABLE;
}

static uint32_t hoisting_cost(const Instruction *instruction)
{
    if (type_is_vector(instruction->type))
        return NOT_HOISTABLE;
    switch (instruction->opcode) {
    case OP_BITCAST:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_FREEZE:
    case OP_FNEG:
    case OP_FABS:
    case OP_EXTRACT_VALUE: return 0;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX:
    case OP_ABS:
    case OP_SEXT:
    case OP_ICMP:
    case OP_FCMP:
    case OP_SELECT:
    case OP_PTRADD:
    case OP_FADD:
    case OP_FSUB:
    case OP_FMUL:
    case OP_FMA:
    case OP_MINNUM:
    case OP_MAXNUM:
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_COPYSIGN:
        if (type_is_aggregate(instruction->type))
            return NOT_HOISTABLE;
        return constant_is_wide(instruction->type) ? wide_cost(instruction) : 1;
    default: return NOT_HOISTABLE;
    }
}

/* Whether the block has one entry and so little in it that it may as well always run. */
static bool is_hoistable(const Body *body, const uint32_t *uses, BlockId id)
{
    const Block *block = block_at(body, id);
    if (block->predecessor_count != 1 || block->phi_count != 0 ||
        block->end - block->first > LONGEST_SIDE)
        return false;
    uint32_t cost = 0;
    for (Value value = block->first; value < block->end - 1 && cost <= MOST_HOISTED; value++)
        cost += uses[value] ? hoisting_cost(at(body, value)) : 0;
    return cost <= MOST_HOISTED;
}

static uint32_t count_differences(const Body *body, const uint32_t *uses, const Edge *a,
                                  const Edge *b)
{
    Values left = edge_arguments(body, a), right = edge_arguments(body, b);
    uint32_t count = 0;
    EACH(index, left.count) {
        Value phi = block_at(body, a->target)->first + index;
        if (!uses[phi] || left.items[index] == right.items[index])
            continue;
        Type type = type_of(body, phi);
        count += type_is_aggregate(type) ? NOT_HOISTABLE : type_lanes(type);
    }
    return count;
}

typedef enum { SHAPE_NONE, SHAPE_SELECT, SHAPE_COMPOUND, SHAPE_JUMP } ShapeKind;

/* A branch's two ways, each followed through its side block, if that is hoisted. */
typedef struct {
    ShapeKind kind;
    BlockId sides[2]; /* or NO_BLOCK */
    const Edge *ways[2];
    uint32_t inner_way; /* of a compound: the inner branch's edge to the common destination */
} Shape;

static Shape select_shape(const Body *body, const uint32_t *uses, BlockId block, uint32_t hoisted)
{
    Shape shape = {SHAPE_NONE,
                   {NO_BLOCK, NO_BLOCK},
                   {outgoing_edge(body, block, 0), outgoing_edge(body, block, 1)},
                   0};
    EACH(way, 2) {
        BlockId side = shape.ways[way]->target;
        if (!(hoisted >> way & 1))
            continue;
        if (block_terminator(body, side)->opcode != OP_JUMP)
            return shape;
        shape.sides[way] = side;
        shape.ways[way] = outgoing_edge(body, side, 0);
    }
    if (shape.ways[0]->target == shape.ways[1]->target &&
        count_differences(body, uses, shape.ways[0], shape.ways[1]) <= MOST_SELECTS)
        shape.kind = SHAPE_SELECT;
    return shape;
}

static bool only_returns(const Body *body, BlockId id)
{
    const Block *block = block_at(body, id);
    const Instruction *terminator = block_terminator(body, id);
    return block->end - block->first == 1 && terminator->opcode == OP_RETURN && !terminator->a;
}

/* Numba gives each failed guard a return of its own. */
static bool lead_alike(const Body *body, const uint32_t *uses, const Edge *a, const Edge *b)
{
    return a->target == b->target ? count_differences(body, uses, a, b) == 0
                                  : only_returns(body, a->target) && only_returns(body, b->target);
}

static Shape compound_shape(const Body *body, const uint32_t *uses, BlockId block, uint32_t way)
{
    Shape shape = {SHAPE_NONE, {NO_BLOCK, NO_BLOCK}, {NULL, NULL}, 0};
    BlockId side = outgoing_edge(body, block, way)->target;
    const Edge *other = outgoing_edge(body, block, !way);
    if (block_terminator(body, side)->opcode != OP_BRANCH)
        return shape;
    EACH(inner_way, 2) {
        const Edge *inner = outgoing_edge(body, side, inner_way);
        if (!lead_alike(body, uses, inner, other))
            continue;
        shape.kind = SHAPE_COMPOUND;
        shape.sides[way] = side;
        shape.ways[way] = outgoing_edge(body, side, !inner_way);
        shape.ways[!way] = other;
        shape.inner_way = inner_way;
    }
    return shape;
}

/* Whether the block is `unreachable` before it does anything, so that no run enters it. */
static bool is_dead_end(const Body *body, const uint32_t *uses, BlockId id)
{
    if (block_terminator(body, id)->opcode != OP_UNREACHABLE)
        return false;
    for (Value value = block_at(body, id)->first; value < block_at(body, id)->end - 1; value++)
        if (uses[value])
            return false;
    return true;
}

static Shape find_shape(const Body *body, const uint32_t *uses, BlockId block)
{
    Shape shape = {.kind = SHAPE_NONE};
    if (block_terminator(body, block)->opcode != OP_BRANCH)
        return shape;
    EACH(way, 2)
        if (is_dead_end(body, uses, outgoing_edge(body, block, way)->target))
            return (Shape){SHAPE_JUMP, {NO_BLOCK, NO_BLOCK}, {outgoing_edge(body, block, !way)}, 0};
    uint32_t hoistable = 0; /* a bit for each way */
    EACH(way, 2)
        hoistable |= (uint32_t)is_hoistable(body, uses, outgoing_edge(body, block, way)->target)
                     << way;
    for (uint32_t hoisted = 0; hoisted <= hoistable && !shape.kind; hoisted++)
        if (!(hoisted & ~hoistable))
            shape = select_shape(body, uses, block, hoisted);
    for (uint32_t way = 0; way < 2 && !shape.kind; way++)
        if (hoistable >> way & 1)
            shape = compound_shape(body, uses, block, way);
    return shape;
}

static void end_with_selects(Rewriter *rewriter, const Shape *shape, Value condition)
{
    Builder *builder = &rewriter->builder;
    rewriter_arguments(rewriter, shape->ways[0]);
    uint32_t count = rewriter->arguments.count;
    Value *chosen = NEW_UNSET(builder->function->scratch, Value, count);
    EACH(index, count)
        chosen[index] = rewriter->arguments.items[index];
    rewriter_arguments(rewriter, shape->ways[1]);
    EACH(index, count)
        chosen[index] =
            build_select(builder, condition, chosen[index], rewriter->arguments.items[index]);
    build_jump(builder, rewriter->blocks[shape->ways[0]->target], chosen, count);
}

static void end_with_compound(Rewriter *rewriter, const Shape *shape, Value outer)
{
    Builder *builder = &rewriter->builder;
    uint32_t way = shape->sides[1] != NO_BLOCK;
    Value inner = rewriter_value(rewriter, block_terminator(rewriter->old, shape->sides[way])->a);
    if (shape->inner_way == way)
        inner = build_binary(builder, OP_XOR, inner, constant_bits(builder->function, TYPE_I1, 1));
    Value condition = build_binary(builder, way == 0 ? OP_AND : OP_OR, outer, inner);
    rewriter_edge(rewriter, shape->ways[0]);
    rewriter_edge(rewriter, shape->ways[1]);
    build_terminator(builder, OP_BRANCH, condition);
}

static void end_block(Rewriter *rewriter, BlockId block)
{
    Shape shape = find_shape(rewriter->old, rewriter->uses, block);
    if (!shape.kind) {
        rewriter_terminator(rewriter);
        return;
    }
    EACH(way, 2)
        if (shape.sides[way] != NO_BLOCK)
            rewriter_hoist_block(rewriter, shape.sides[way]);
    const Instruction *branch = block_terminator(rewriter->old, block);
    rewriter->builder.location = branch->location;
    if (shape.kind == SHAPE_JUMP) {
        rewriter_edge(rewriter, shape.ways[0]);
        build_terminator(&rewriter->builder, OP_JUMP, NO_VALUE);
    } else if (shape.kind == SHAPE_SELECT) {
        end_with_selects(rewriter, &shape, rewriter_value(rewriter, branch->a));
    } else {
        end_with_compound(rewriter, &shape, rewriter_value(rewriter, branch->a));
    }
}

/* Several ways into a loop's header, from inside or out, still meet before it. */
static bool is_skippable(const Body *body, const uint32_t *uses, BlockId id)
{
    const Block *block = block_at(body, id);
    if (block_terminator(body, id)->opcode != OP_JUMP || block->is_loop_header ||
        block->is_irreducible || id == ENTRY_BLOCK)
        return false;
    for (Value value = block->first; value < block->end - 1; value++) {
        if (uses[value])
            return false;
    }
    const Block *target = block_at(body, outgoing_edge(body, id, 0)->target);
    return block->predecessor_count == 1 || !(target->is_loop_header || target->is_irreducible);
}

/* The function's body, or one like it in which edges go past the empty blocks. */
static const Body *without_empty_blocks(const Function *function, const uint32_t *uses)
{
    const Body *body = &function->body;
    Edge *edges = NULL;
    for (BlockId id = body->blocks.count; id-- > 0;) {
        const Block *block = block_at(body, id);
        if (!is_skippable(body, uses, id))
            continue;
        const Edge *exit = &(edges ? edges : body->edges.items)[block->first_edge];
        if (block->predecessor_count > 1 &&
            block_at(body, exit->target)->phi_count > MOST_ARGUMENTS)
            continue;
        if (!edges)
            edges = COPY_ITEMS(function->scratch, body->edges);
        EACH(index, block->predecessor_count) {
            Edge *entry = &edges[body->incoming.items[block->first_incoming + index]];
            entry->target = exit->target;
            entry->arguments = exit->arguments;
        }
    }
    return edges ? with_edges(function, edges) : body;
}

/* Empty blocks alone are no reason to rewrite, since ptxas skips them. */
static bool has_work(const Body *body, const uint32_t *uses)
{
    EACH_BLOCK(block, body) {
        bool runs_on =
            block_at(body, block)->edge_count == 1 &&
            block_at(body, outgoing_edge(body, block, 0)->target)->predecessor_count == 1;
        if (runs_on || find_shape(body, uses, block).kind != SHAPE_NONE)
            return true;
    }
    return false;
}

bool simplify_cfg(Function *function, Analyses *analyses)
{
    /* Skipping a block leaves every value as live as it was. */
    const uint32_t *uses = use_counts(analyses);
    const Body *body = without_empty_blocks(function, uses);
    if (!has_work(body, uses))
        return false;
    Rewriter rewriter;
    rewriter_start_from(&rewriter, function, analyses, body, uses);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_copy_block(&rewriter);
        end_block(&rewriter, block);
    }
    rewriter_finish(&rewriter);
    return true;
}
