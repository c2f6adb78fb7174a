/* Turns bindings into ranges of code, by a forward dataflow analysis of each piece of each
 * variable. A piece stays where it was bound until it is bound again or its register is
 * overwritten, and is known at a join only if every edge brings it in the same place, or as its
 * argument for the same phi. */
#include "debug/locations.h"

#include "debug/bindings.h"
#include "debug/code_map.h"
#include "ir/cfg.h"
#include "ir/constant.h"

enum { FREE_WORK = 1 << 20, WORK_PER_STEP = 256, MOST_PIECES = 64, MOST_REBASINGS = 8 };

/* A binding, in terms of registers. */
typedef struct {
    uint32_t step;
    const Binding *place; /* NULL if it is unknown */
} Event;

typedef ARRAY(Event) Events;

typedef struct {
    uint32_t start, end;
    const Binding *place;
} Span;

typedef ARRAY(Span) Spans;

typedef struct {
    uint32_t sweep; /* that last came here; the places are unknown for any other */
    const Binding *on_entry, *on_exit;
    const Binding *at_branch; /* before the copies of its edges */
    uint32_t refuted_in;      /* the flow in which a back edge brought something else */
} BlockFlow;

typedef struct {
    CodeMap map;
    Arena *scratch, *lasting;
    FunctionDebug *debug;
    Binding *bindings; /* a copy of the body's, whose values name registers */
    BlockFlow *blocks;
    uint32_t sweep, flow;
    Indices headers;      /* those that this sweep has entered with a known place */
    Spans **availability; /* by value with a shared register, once it has been asked for */
    int64_t work_left;    /* past this, a place is known only in the block that binds it */
} Locator;

static bool is_same_place(const Binding *a, const Binding *b)
{
    return a == b || (a && b && a->value == b->value && a->constant == b->constant &&
                      a->kind == b->kind && a->space == b->space && a->spare_bits == b->spare_bits);
}

/* The first time after this one at which the register is overwritten. */
static uint32_t next_write(const CodeMap *map, Value name, uint32_t time)
{
    const Indices *writes = map->writes[name];
    uint32_t low = 0;
    for (uint32_t high = writes ? writes->count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (writes->items[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return writes && low < writes->count ? writes->items[low] : UINT32_MAX;
}

/* Adds the span from one time to another, and returns the place if it lasts that long. */
static const Binding *add_span(Locator *locator, Spans *spans, const Binding *place, uint32_t from,
                               uint32_t to)
{
    if (!place)
        return NULL;
    uint32_t write = next_write(&locator->map, place->value, from);
    Span span = {from / MOMENTS, min_u32(write, to) / MOMENTS, place};
    if (spans->count && LAST(*spans).end == span.start && is_same_place(LAST(*spans).place, place))
        LAST(*spans).end = span.end;
    else if (span.start < span.end)
        PUSH(locator->scratch, *spans, span);
    return write < to ? NULL : place;
}

static const Binding *place_on_exit(const Locator *locator, BlockId block)
{
    return locator->blocks[block].sweep == locator->sweep ? locator->blocks[block].on_exit : NULL;
}

/* Back edges are taken to agree, until check_back_edges finds otherwise. */
static const Binding *place_on_entry(Locator *locator, BlockId block)
{
    const Body *body = locator->map.body;
    const Binding *place = NULL;
    if (locator->blocks[block].refuted_in == locator->flow || locator->work_left <= 0)
        return NULL;
    EACH(index, block_at(body, block)->predecessor_count) {
        BlockId source = incoming_edge(body, block, index)->source;
        locator->work_left--;
        if (source >= block) {
            PUSH(locator->scratch, locator->headers, block);
            break;
        }
        const Binding *brought = place_on_exit(locator, source);
        if (!brought || (place && !is_same_place(place, brought)))
            return NULL;
        place = brought;
    }
    return place;
}

static bool is_argument(const Locator *locator, const Binding *place, Value argument)
{
    const CodeMap *map = &locator->map;
    uint64_t bits;
    if (!place || place->kind != BIND_CONTENT || place->spare_bits)
        return false;
    if (place->value != NO_VALUE)
        return place->constant == 0 && map->definitions[value_index(argument)] &&
               register_holding(map->selection, argument) == place->value;
    return constant_read(map->body, argument, &bits) && bits == place->constant &&
           type_bits(type_of(map->body, argument)) >= 8 * (uint64_t)place->size;
}

/* The phi that every edge passes the piece to, or NULL. A loop's header has bindings for those. */
static const Binding *place_in_phi(Locator *locator, BlockId id)
{
    const CodeMap *map = &locator->map;
    const Block *block = block_at(map->body, id);
    for (uint32_t index = 0; index < block->phi_count && locator->work_left > 0; index++) {
        const Binding *place = NULL;
        uint32_t entry = 0;
        for (; entry < block->predecessor_count; entry++, locator->work_left--) {
            const Edge *edge = incoming_edge(map->body, id, entry);
            const BlockFlow *source = &locator->blocks[edge->source];
            place = source->sweep == locator->sweep ? source->at_branch : NULL;
            if (!place)
                return NULL;
            if (!is_argument(locator, place, edge_arguments(map->body, edge).items[index]))
                break;
        }
        locator->work_left--;
        if (place && entry == block->predecessor_count && map->definitions[block->first + index]) {
            Binding *phi = arena_copy(locator->scratch, place, sizeof *place);
            phi->value = register_holding(map->selection, block->first + index);
            phi->constant = 0;
            return phi;
        }
    }
    return NULL;
}

static bool check_back_edges(Locator *locator)
{
    const Body *body = locator->map.body;
    bool agree = true;
    while (locator->headers.count) {
        BlockId header = POP(locator->headers);
        BlockFlow *flow = &locator->blocks[header];
        locator->work_left -= block_at(body, header)->predecessor_count;
        EACH(index, flow->on_entry ? block_at(body, header)->predecessor_count : 0) {
            BlockId source = incoming_edge(body, header, index)->source;
            if (!is_same_place(flow->on_entry, place_on_exit(locator, source))) {
                flow->refuted_in = locator->flow;
                agree = false;
            }
        }
    }
    return agree;
}

/* Returns the first event that is not in the block. */
static const Event *flow_through(Locator *locator, BlockId block, const Event *event,
                                 const Event *end, Spans *spans)
{
    const CodeMap *map = &locator->map;
    BlockFlow *flow = &locator->blocks[block];
    uint32_t time = map->block_steps[block] * MOMENTS, after = map->block_steps[block + 1];
    const Binding *place = flow->on_entry = place_on_entry(locator, block);
    if (!place) {
        place = place_in_phi(locator, block);
        time += MOMENTS;
    }
    for (; event < end && event->step < after; event++) {
        add_span(locator, spans, place, time, event->step * MOMENTS + AT_BINDING);
        place = event->place;
        time = event->step * MOMENTS + AT_BINDING;
    }
    uint32_t branch = (after - 1) * MOMENTS + AT_BINDING;
    flow->at_branch = add_span(locator, spans, place, time, branch);
    flow->on_exit = add_span(locator, spans, flow->at_branch, branch, after * MOMENTS);
    flow->sweep = locator->sweep;
    return event;
}

/* Passes over the blocks that have no event, and that no edge enters with a known place. */
static void sweep(Locator *locator, const Events *events, BlockId last, Spans *spans)
{
    const Body *body = locator->map.body;
    const Event *event = events->items, *end = event + events->count;
    locator->sweep++;
    spans->count = 0;
    for (BlockId block = 0, horizon = 0; event < end || block < horizon; block++) {
        if (block >= horizon)
            block = locator->map.step_blocks[event->step];
        if (block > last)
            break;
        locator->work_left--;
        event = flow_through(locator, block, event, end, spans);
        bool flows_on = locator->blocks[block].at_branch && locator->work_left > 0;
        EACH(index, flows_on ? block_at(body, block)->edge_count : 0)
            horizon = max_u32(horizon, outgoing_edge(body, block, index)->target + 1);
    }
}

/* Up to the end of the `last` block. */
static void follow_events(Locator *locator, const Events *events, BlockId last, Spans *spans)
{
    locator->flow++;
    do
        sweep(locator, events, last, spans);
    while (!check_back_edges(locator));
}

/* Whether the value, which has a register, is still in it. */
static bool is_available(Locator *locator, Value value, uint32_t step)
{
    const CodeMap *map = &locator->map;
    uint32_t definition = map->definitions[value];
    BlockId from = map->step_blocks[definition], to = map->step_blocks[step];
    Value name = register_holding(map->selection, value);
    if (from == to)
        return definition <= step && next_write(map, name, definition * MOMENTS + AT_BINDING) >
                                         step * MOMENTS + AT_BINDING;
    if (!dominates(map->body, from, to))
        return false;
    if (!map->writes[name])
        return true;
    Spans *spans = locator->availability[value];
    if (!spans) {
        spans = locator->availability[value] = NEW(locator->scratch, Spans, 1);
        Event defined = {definition, &(Binding){.value = name}};
        follow_events(locator, &(Events){&defined, 1, 1},
                      block_at(map->body, from)->subtree_end - 1, spans);
    }
    locator->work_left -= spans->count;
    EACH(index, locator->work_left > 0 ? spans->count : 0)
        if (spans->items[index].start <= step && step < spans->items[index].end)
            return true;
    return false;
}

/* Selection may have folded the value into its users, and left only its operand a register. */
static Binding in_register(Locator *locator, Binding binding, uint32_t step)
{
    const CodeMap *map = &locator->map;
    for (uint32_t tries = 0; binding.value != NO_VALUE; tries++) {
        if (map->definitions[binding.value] && is_available(locator, binding.value, step)) {
            binding.value = register_holding(map->selection, binding.value);
            break;
        }
        if (tries == MOST_REBASINGS || !rebase_binding(map->body, &binding))
            return lost_binding(binding);
        binding = settled_binding(map->body, binding);
    }
    return binding;
}

static bool is_placed(const Binding *binding)
{
    return binding->kind == BIND_CONTENT || binding->kind == BIND_ADDRESS;
}

static bool has_same_bytes(const Binding *a, const Binding *b)
{
    return a->offset == b->offset && a->size == b->size;
}

static bool overwrites(const Binding *binding, const Binding *piece)
{
    return binding->replaces_all || (binding->offset < (uint64_t)piece->offset + piece->size &&
                                     piece->offset < (uint64_t)binding->offset + binding->size);
}

static void add_residence(Locator *locator, const Binding *place, uint32_t start, uint32_t end)
{
    PUSH(locator->lasting, locator->debug->residences,
         (Residence){place->variable, start, end, place->offset, place->size, place->value,
                     place->kind, place->space, place->spare_bits, place->constant, 0});
    locator->map.steps.items[start].is_labelled = true;
    locator->map.steps.items[end].is_labelled = true;
}

typedef struct {
    const uint32_t *bindings; /* in the order of their steps */
    uint32_t count;
    BlockId last_block;
    Events events; /* these two only lend their memory */
    Spans spans;
} VariableHistory;

static void locate_piece(Locator *locator, VariableHistory *history, const Binding *piece)
{
    history->events.count = 0;
    EACH(index, history->count) {
        const Binding *binding = &locator->bindings[history->bindings[index]];
        if (overwrites(binding, piece))
            PUSH(locator->scratch, history->events,
                 (Event){locator->map.binding_steps[history->bindings[index]],
                         is_placed(binding) && has_same_bytes(binding, piece) ? binding : NULL});
    }
    follow_events(locator, &history->events, history->last_block, &history->spans);
    EACH(index, history->spans.count) {
        const Span *span = &history->spans.items[index];
        add_residence(locator, span->place, span->start, span->end);
    }
}

/* A home is the same everywhere, so it serves only a variable that has no other place. */
static bool locate_in_frame(Locator *locator, const VariableHistory *history)
{
    const Binding *home = NULL;
    EACH(index, history->count) {
        const Binding *binding = &locator->bindings[history->bindings[index]];
        if (is_placed(binding))
            return false;
        if (binding->kind != BIND_FRAME)
            continue;
        if (home && overwrites(binding, home) &&
            (binding->constant != home->constant || !has_same_bytes(binding, home)))
            return false;
        home = !home || binding->offset < home->offset ? binding : home;
    }
    if (home)
        add_residence(locator, home, 0, 0);
    locator->debug->uses_frame |= home != NULL;
    return true;
}

static void locate_variable(Locator *locator, VariableHistory *history)
{
    if (locate_in_frame(locator, history))
        return;
    const Binding *pieces[MOST_PIECES];
    uint32_t count = 0;
    EACH(index, history->count) {
        const Binding *binding = &locator->bindings[history->bindings[index]];
        uint32_t known = 0;
        while (known < count && !has_same_bytes(binding, pieces[known]))
            known++;
        if (is_placed(binding) && known == count && count < MOST_PIECES)
            locate_piece(locator, history, pieces[count++] = binding);
    }
}

/* Returns, by the line that a body was inlined at, the last block with any of its code. */
static const BlockId *find_scope_runs(Locator *locator)
{
    const Function *function = locator->map.function;
    const SourceLine *lines = function->lines.items;
    const SourceLine *open = function_line(function, function->opening);
    BlockId *last_blocks = NEW(locator->scratch, BlockId, function->lines.count + 1);
    EACH(index, locator->map.steps.count) {
        CodeStep *step = &locator->map.steps.items[index];
        const SourceLine *line = function_line(function, step->location);
        if (line && (line->scope != open->scope || line->inlined_at != open->inlined_at)) {
            PUSH(locator->lasting, locator->debug->runs,
                 (ScopeRun){index, (uint32_t)(line - lines) + 1});
            step->is_labelled = true;
            open = line;
        }
        last_blocks[open->inlined_at] = locator->map.step_blocks[index];
    }
    for (uint32_t line = function->lines.count; line > 0; line--) {
        BlockId *outer = &last_blocks[lines[line - 1].inlined_at];
        *outer = max_u32(*outer, last_blocks[line]);
    }
    return last_blocks;
}

/* A counting sort. Returns the bindings by variable; `ends` gets where each variable's stop. */
static const uint32_t *group_bindings(Locator *locator, uint32_t *ends)
{
    const CodeMap *map = &locator->map;
    const Body *body = map->body;
    EACH(index, body->bindings.count)
        if (map->binding_steps[index])
            ends[locator->bindings[index].variable + 1]++;
    EACH(variable, map->function->variables.count)
        ends[variable + 1] += ends[variable];
    uint32_t *grouped = NEW_UNSET(locator->scratch, uint32_t, body->bindings.count);
    EACH_BLOCK(block, body) {
        BindingRun run = bindings_in_block(body, block);
        EACH(place, run.count) {
            uint32_t index = (uint32_t)(run.items - body->bindings.items) + place;
            if (!map->binding_steps[index])
                continue;
            locator->bindings[index] =
                in_register(locator, run.items[place], map->binding_steps[index]);
            grouped[ends[run.items[place].variable]++] = index;
        }
    }
    return grouped;
}

FunctionDebug *locate_variables(const Function *function, const Selection *selection,
                                const Spec *spec, Arena *lasting, CodeSteps *steps)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    Locator locator = {.map = map_code(function, selection, spec),
                       .scratch = scratch,
                       .lasting = lasting,
                       .debug = NEW_UNSET(lasting, FunctionDebug, 1),
                       .bindings = COPY_ITEMS(scratch, body->bindings),
                       .blocks = NEW(scratch, BlockFlow, body->blocks.count),
                       .availability = NEW(scratch, Spans *, body->instructions.count)};
    *steps = locator.map.steps;
    *locator.debug = (FunctionDebug){
        .lines = COPY_ITEMS(lasting, function->lines),
        .line_count = function->lines.count,
        .opening_line = function->origins.items[function->opening & ~ORIGIN_BIT].line,
        .variables = COPY_ITEMS(lasting, function->variables),
        .step_count = steps->count};
    locator.work_left = FREE_WORK + WORK_PER_STEP * (int64_t)steps->count;
    const BlockId *last_blocks = find_scope_runs(&locator);
    uint32_t *ends = NEW(scratch, uint32_t, function->variables.count + 1);
    const uint32_t *grouped = group_bindings(&locator, ends);
    VariableHistory history = {0};
    EACH(variable, function->variables.count) {
        uint32_t first = variable ? ends[variable - 1] : 0;
        history.bindings = grouped + first;
        history.count = ends[variable] - first;
        history.last_block = last_blocks[function->variables.items[variable].inlined_at];
        locate_variable(&locator, &history);
    }
    return locator.debug;
}
