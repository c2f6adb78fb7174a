/* One forward scan finds where each variable is defined and read. Those that cross blocks are then
 * followed up from their uses to their definition, which SSA form allows in place of dataflow. */
#include "select/live_ranges.h"

enum { FREE_STEPS = 1 << 20, STEPS_PER_STATEMENT = 32 };

/* Each statement has three program points. Phis are written at the head of a block's first. */
enum { AT_HEAD, AT_READ, AT_WRITE, POINTS_PER_STATEMENT };

typedef struct {
    uint32_t start, end; /* program points */
    uint32_t variable;   /* the one that was last found to be live here */
    uint32_t live_start, live_end;
} BlockSpan;

typedef struct {
    const Function *function;
    const Body *body;
    const Spec *spec;
    Selection *selection;
    LiveRanges ranges;
    /* By value, and one more; 0 for none. An instruction with several results has that of one. */
    uint32_t *variable_of;
    BlockSpan *spans;
    BlockId *block_of; /* by statement */
    BlockId block;     /* that the scan has reached */
} Liveness;

static const Operand *operands_in(const Liveness *liveness, const Statement *statement)
{
    return &liveness->selection->operands.items[statement->first_operand];
}

static inline uint32_t variable_for(Liveness *liveness, Value value)
{
    if (liveness->variable_of[value])
        return liveness->variable_of[value];
    const Instruction *instruction = &liveness->body->instructions.items[value];
    uint32_t id = liveness->ranges.variables.count;
    PUSH(liveness->function->scratch, liveness->ranges.variables, (Variable){.value = value});
    liveness->variable_of[instruction->opcode == OP_RESULT ? instruction->a : value] = id;
    return liveness->variable_of[value] = id;
}

/* Only across a back edge can a phi be live where its next value is written. */
static bool has_inlets(const Block *block)
{
    return block->is_loop_header | block->is_irreducible;
}

static void add_inlets(Liveness *liveness)
{
    EACH_BLOCK(id, liveness->body) {
        const Block *block = block_at(liveness->body, id);
        EACH(index, has_inlets(block) ? block->phi_count : 0) {
            variable_for(liveness, block->first + index);
            PUSH(liveness->function->scratch, liveness->ranges.variables,
                 (Variable){.value = block->first + index, .is_inlet = true});
        }
    }
}

/* `source` is copied to the variable. Predicates keep their own registers; see write_branch. */
static void note_copy(Liveness *liveness, uint32_t variable, Operand source, bool is_hot)
{
    if (source == NO_VALUE || !operand_is_register(source) ||
        type_of(liveness->body, source) == TYPE_I1)
        return;
    Copy copy = {variable, variable_for(liveness, source)};
    if (is_hot)
        PUSH(liveness->function->scratch, liveness->ranges.hot_copies, copy);
    else
        PUSH(liveness->function->scratch, liveness->ranges.cold_copies, copy);
}

static inline void add_segment(Liveness *liveness, uint32_t variable, uint32_t start, uint32_t end,
                               Operand content)
{
    LiveRanges *ranges = &liveness->ranges;
    uint32_t *latest = &ranges->variables.items[variable].segments;
    PUSH(liveness->function->scratch, ranges->segments, (Segment){start, end, content, *latest});
    *latest = ranges->segments.count - 1;
}

static Segment *latest_segment(const Liveness *liveness, uint32_t variable)
{
    return &liveness->ranges.segments.items[liveness->ranges.variables.items[variable].segments];
}

/* Two edges to one block write the same inlet at the same point. */
static void write_inlet(Liveness *liveness, uint32_t inlet, uint32_t point, Operand source)
{
    Segment *latest = latest_segment(liveness, inlet);
    if (latest->end != point)
        add_segment(liveness, inlet, point, point, source);
    else if (latest->content != source)
        latest->content = NO_VALUE;
}

/* Each of these visits the copies of a statement. Before the scan (`point` is 0) it notes them, and
 * during the scan it adds the segments in which their destinations hold their sources. */

static void visit_edge_copies(Liveness *liveness, const Operand *operands, uint32_t point)
{
    const Body *body = liveness->body;
    const Operand *source = operands + 1 + (opcode_of(body, operands[0]) != OP_JUMP);
    uint32_t edge_count = block_at(body, liveness->block)->edge_count;
    EACH(index, edge_count) {
        BlockId target = outgoing_edge(body, liveness->block, index)->target;
        const Block *block = block_at(body, target);
        /* A guarded loop keeps one copy for a preheader. Without one, ptxas may load the descriptor
         * of global memory into ordinary registers, and copy it back for each access. */
        bool keeps_copy = block->is_loop_header && target > liveness->block && edge_count > 1;
        for (Value phi = block->first; phi < block->first + block->phi_count; phi++, source++) {
            if (*source == NO_VALUE)
                continue;
            uint32_t inlet = variable_for(liveness, phi) + has_inlets(block);
            if (point)
                write_inlet(liveness, inlet, point, *source);
            else if (!keeps_copy)
                note_copy(liveness, inlet, *source, target <= liveness->block);
            keeps_copy = false;
        }
    }
}

static void note_read(Liveness *liveness, Operand operand, uint32_t point);

/* A tied input is copied to its output just before the text. The text may write an output before it
 * reads an input, so the other inputs are live throughout. */
static void visit_assembly_copies(Liveness *liveness, const Operand *operands, uint32_t point)
{
    const Function *function = liveness->function;
    const Assembly *assembly = &function->assemblies.items[at(liveness->body, operands[0])->c];
    Value *outputs = NEW_UNSET(function->scratch, Value, assembly->constraint_count);
    Value result = results_of(liveness->body, operands[0]).first;
    const Operand *source = operands + 1;
    EACH(index, assembly->constraint_count) {
        const Constraint *constraint = &assembly->constraints[index];
        if (constraint->is_output && !constraint->is_indirect) {
            outputs[index] = result++;
            continue;
        }
        bool is_tied = constraint->tied_to >= 0;
        if (point)
            note_read(liveness, *source, is_tied ? point : point + 1);
        if (is_tied && point)
            add_segment(liveness, liveness->variable_of[outputs[constraint->tied_to]], point, point,
                        *source);
        else if (is_tied)
            note_copy(liveness, variable_for(liveness, outputs[constraint->tied_to]), *source,
                      true);
        source++;
    }
}

static void find_copies(Liveness *liveness)
{
    const Statement *statements = liveness->selection->statements;
    const Operand *operands = liveness->selection->operands.items;
    const Instruction *instructions = liveness->body->instructions.items;
    uint32_t index = 0;
    for (liveness->block = 0; liveness->block < liveness->body->blocks.count; liveness->block++) {
        Value terminator = block_at(liveness->body, liveness->block)->end - 1;
        uint32_t first = index;
        for (;; index++) {
            liveness->block_of[index] = liveness->block;
            if (statements[index].rule)
                continue;
            const Operand *own = &operands[statements[index].first_operand];
            if (own[0] == terminator)
                break;
            if (instructions[own[0]].opcode == OP_ASM)
                visit_assembly_copies(liveness, own, 0);
        }
        visit_edge_copies(liveness, &operands[statements[index].first_operand], 0);
        liveness->spans[liveness->block] =
            (BlockSpan){.start = first * POINTS_PER_STATEMENT,
                        .end = index++ * POINTS_PER_STATEMENT + AT_WRITE};
    }
}

static inline void note_variable_read(Liveness *liveness, Value value, uint32_t point)
{
    uint32_t variable = liveness->variable_of[value];
    uint32_t start = liveness->spans[liveness->block].start;
    Segment *latest = latest_segment(liveness, variable);
    if (latest->end >= start) {
        latest->end = max_u32(latest->end, point);
        return;
    }
    liveness->ranges.variables.items[variable].is_live_elsewhere = true;
    add_segment(liveness, variable, start, point, value);
}

static void note_read(Liveness *liveness, Operand operand, uint32_t point)
{
    if (operand_is_register(operand)) {
        if (liveness->variable_of[operand])
            note_variable_read(liveness, operand, point);
        return;
    }
    const Operand *parts = liveness->selection->operands.items + (operand & OPERAND_INDEX);
    if (operand_form(operand) == OPERAND_SUM)
        note_read(liveness, parts[0], point);
    else if (operand_form(operand) == OPERAND_TUPLE)
        EACH(index, parts[0])
            note_read(liveness, parts[1 + index], point);
}

/* Whether the statement may read a register after it has written one. A terminator's copies all
 * stand before its branch, in any order. */
static bool reads_late(const Liveness *liveness, const Statement *statement,
                       const Instruction *root)
{
    const Spec *spec = liveness->spec;
    if (!statement->rule && root->opcode != OP_TARGET)
        return true;
    uint32_t pieces = statement->rule ? SPEC_TABLE(spec, Rule, rules)[statement->rule].pieces
                                      : spec_intrinsic(spec, root->c)->pieces;
    return SPEC_TABLE(spec, Piece, pieces)[pieces].has_several_statements;
}

static void define_phis(Liveness *liveness)
{
    const Block *block = block_at(liveness->body, liveness->block);
    uint32_t head = liveness->spans[liveness->block].start;
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        EACH(inlet, liveness->variable_of[phi] ? 1U + has_inlets(block) : 0U)
            add_segment(liveness, liveness->variable_of[phi] + inlet, head, head, phi);
}

static void scan_statement(Liveness *liveness, Statement *statement, uint32_t point)
{
    const Operand *operands = operands_in(liveness, statement);
    const Instruction *root = &liveness->body->instructions.items[operands[0]];
    if (root->opcode == OP_ASM) {
        visit_assembly_copies(liveness, operands, point + AT_READ);
    } else {
        for (uint32_t index = 1; index <= statement->operand_count; index++)
            if (!operand_is_register(operands[index]) || liveness->variable_of[operands[index]])
                note_read(liveness, operands[index],
                          point + (reads_late(liveness, statement, root) ? AT_WRITE : AT_READ));
    }
    Results results = results_of(liveness->body, operands[0]);
    for (Value result = results.first; result < results.first + results.count; result++) {
        if (!liveness->variable_of[result])
            continue;
        add_segment(liveness, liveness->variable_of[result], point + AT_WRITE, point + AT_WRITE,
                    result);
        statement->own_class = 0;
    }
}

/* Most statements involve no variable. Their operands lie side by side, the last statement's first,
 * so one loop passes over them. An offset that looks like a variable only costs a scan. */
static void scan_blocks(Liveness *liveness)
{
    Statement *statements = liveness->selection->statements;
    const Operand *operands = liveness->selection->operands.items;
    const uint32_t *variable_of = liveness->variable_of;
    uint32_t value_count = liveness->body->instructions.count;
    uint32_t index = 0, place = liveness->selection->operands.count;
    for (liveness->block = 0; liveness->block < liveness->body->blocks.count; liveness->block++) {
        uint32_t end = liveness->spans[liveness->block].end;
        uint32_t last = statements[end / POINTS_PER_STATEMENT].first_operand;
        define_phis(liveness);
        while (place > last) {
            if (!variable_of[min_u32(operands[--place], value_count)])
                continue;
            while (statements[index].first_operand > place)
                index++;
            scan_statement(liveness, &statements[index], index * POINTS_PER_STATEMENT);
            place = statements[index].first_operand;
        }
        visit_edge_copies(liveness, operands + last, end);
    }
}

static BlockId block_at_point(const Liveness *liveness, uint32_t point)
{
    return liveness->block_of[point / POINTS_PER_STATEMENT];
}

/* Moves the variable's segments into the spans of their blocks, and lists those that it enters
 * live. Its definition is its earliest segment with its own value; what is copied to it comes
 * before. */
static BlockId spread_segments(Liveness *liveness, uint32_t id, Indices *live_in)
{
    Variable *variable = &liveness->ranges.variables.items[id];
    const Segment *segment = latest_segment(liveness, id);
    for (; variable->segments && segment->content == variable->value;
         segment = latest_segment(liveness, id)) {
        BlockId block = block_at_point(liveness, segment->start);
        BlockSpan *span = &liveness->spans[block];
        *span = (BlockSpan){span->start, span->end, id, segment->start, segment->end};
        PUSH(liveness->function->scratch, *live_in, block);
        variable->segments = segment->next;
    }
    return POP(*live_in);
}

static void extend_across_blocks(Liveness *liveness, uint32_t id, Indices *live_in)
{
    const Body *body = liveness->body;
    Value value = liveness->ranges.variables.items[id].value;
    BlockId last = block_at_point(liveness, latest_segment(liveness, id)->start);
    BlockId first = spread_segments(liveness, id, live_in);
    while (live_in->count) {
        BlockId block = POP(*live_in);
        liveness->ranges.budget -= block_at(body, block)->predecessor_count;
        EACH(index, block_at(body, block)->predecessor_count) {
            BlockId predecessor = incoming_edge(body, block, index)->source;
            BlockSpan *span = &liveness->spans[predecessor];
            span->live_end = span->end;
            if (span->variable == id)
                continue;
            span->variable = id;
            span->live_start = span->start;
            last = max_u32(last, predecessor);
            PUSH(liveness->function->scratch, *live_in, predecessor);
        }
    }
    liveness->ranges.budget -= last - first;
    for (const BlockSpan *span = liveness->spans + first; span <= liveness->spans + last; span++) {
        if (span->variable != id)
            continue;
        Segment *latest = latest_segment(liveness, id);
        if (latest->content == value && latest->end + 1 == span->live_start)
            latest->end = span->live_end;
        else
            add_segment(liveness, id, span->live_start, span->live_end, value);
    }
}

LiveRanges find_live_ranges(const Function *function, const Spec *spec, Selection *selection)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    Liveness liveness = {
        .function = function,
        .body = body,
        .spec = spec,
        .selection = selection,
        .ranges.budget = FREE_STEPS + STEPS_PER_STATEMENT * (int64_t)selection->statement_count,
        .variable_of = NEW(scratch, uint32_t, body->instructions.count + 1),
        .spans = NEW_UNSET(scratch, BlockSpan, body->blocks.count),
        .block_of = NEW_UNSET(scratch, BlockId, selection->statement_count),
    };
    LiveRanges *ranges = &liveness.ranges;
    PUSH(scratch, ranges->variables, (Variable){0});
    PUSH(scratch, ranges->segments, (Segment){0});
    add_inlets(&liveness);
    find_copies(&liveness);
    if (ranges->variables.count == 1)
        return *ranges;
    scan_blocks(&liveness);
    Indices live_in = {0};
    EACH(id, ranges->variables.count) {
        if (!ranges->variables.items[id].is_live_elsewhere)
            continue;
        if (ranges->budget > 0) {
            extend_across_blocks(&liveness, id, &live_in);
        } else {
            ranges->variables.items[id].segments = 0;
            add_segment(&liveness, id, 0, UINT32_MAX, NO_VALUE);
        }
    }
    return *ranges;
}
