/* Leaves SSA form with as few copies as it can.
 *
 * An edge copies its arguments before the branch, so no edge is split. A loop's phi starts with a
 * second register for that, its inlet, and is copied from it at the head of its block (Sreedhar's
 * method I). So no copy reads what another has written. Then the two ends of a copy are given one
 * register, unless they are ever live at once with different values (Boissinot's value-based
 * interference).
 *
 * ptxas removes most copies by itself. But one that reads an accumulator in flight makes it wait
 * after every wgmma. */
#include "select/live_ranges.h"
#include "select/selector.h"

typedef struct {
    LiveRanges ranges;
    uint32_t *leaders; /* a union-find forest of variables, in which 0 marks a root */
} Coalescer;

static uint32_t find_leader(Coalescer *coalescer, uint32_t variable)
{
    uint32_t *leaders = coalescer->leaders;
    for (; leaders[variable]; variable = leaders[variable])
        if (leaders[leaders[variable]])
            leaders[variable] = leaders[leaders[variable]];
    return variable;
}

static bool interfere(LiveRanges *ranges, uint32_t first, uint32_t second)
{
    const Segment *segments = ranges->segments.items;
    for (; first && second; ranges->budget--) {
        const Segment *a = &segments[first], *b = &segments[second];
        if (a->start <= b->end && b->start <= a->end &&
            (a->content != b->content || a->content == NO_VALUE))
            return true;
        if (a->start > b->start)
            first = a->next;
        else
            second = b->next;
    }
    return false;
}

/* Of two ranges that do not interfere. Segments that overlap become one. */
static uint32_t unite_ranges(Segment *segments, uint32_t first, uint32_t second)
{
    Segment head = {.start = UINT32_MAX}, *last = &head;
    while (first || second) {
        uint32_t *later = segments[first].end >= segments[second].end && first ? &first : &second;
        Segment *next = &segments[*later];
        if (next->end >= last->start) {
            last->start = min_u32(last->start, next->start);
        } else {
            last->next = *later;
            if (!first || !second)
                return head.next;
            last = next;
        }
        *later = next->next;
    }
    last->next = 0;
    return head.next;
}

/* An inlet is never the leader of another variable, since it has no instruction to name it. */
static void try_coalescing(Coalescer *coalescer, Copy copy)
{
    LiveRanges *ranges = &coalescer->ranges;
    uint32_t to = find_leader(coalescer, copy.to), from = find_leader(coalescer, copy.from);
    Variable *variables = ranges->variables.items;
    if (to == from || interfere(ranges, variables[to].segments, variables[from].segments))
        return;
    variables[from].segments =
        unite_ranges(ranges->segments.items, variables[to].segments, variables[from].segments);
    coalescer->leaders[to] = from;
}

static void assign_homes(Coalescer *coalescer, Selection *selection)
{
    const Variable *variables = coalescer->ranges.variables.items;
    for (uint32_t id = 1; id < coalescer->ranges.variables.count; id++) {
        uint32_t leader = find_leader(coalescer, id);
        Value value = variables[id].value;
        if (!variables[id].is_inlet)
            selection->homes[value] = leader == id ? NO_VALUE : variables[leader].value;
        else if (leader != find_leader(coalescer, id - 1))
            selection->inlets[value] =
                leader == id ? selection->value_count++ : variables[leader].value;
    }
}

void coalesce_copies(const Function *function, const Spec *spec, Selection *selection)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_PHI) && !body_has(body, OP_ASM))
        return;
    Coalescer coalescer = {.ranges = find_live_ranges(function, spec, selection)};
    const LiveRanges *ranges = &coalescer.ranges;
    coalescer.leaders = NEW(function->scratch, uint32_t, ranges->variables.count);
    selection->inlets = NEW(function->scratch, Value, body->instructions.count);
    EACH(id, ranges->variables.count)
        if (ranges->variables.items[id].is_inlet)
            try_coalescing(&coalescer, (Copy){id, id - 1});
    for (uint32_t index = 0; index < ranges->hot_copies.count && ranges->budget > 0; index++)
        try_coalescing(&coalescer, ranges->hot_copies.items[index]);
    for (uint32_t index = 0; index < ranges->cold_copies.count && ranges->budget > 0; index++)
        try_coalescing(&coalescer, ranges->cold_copies.items[index]);
    assign_homes(&coalescer, selection);
}
