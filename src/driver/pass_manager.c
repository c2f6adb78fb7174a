#include "driver/pass_manager.h"

#include "ir/verify.h"

enum { GOOD_SHARE = 8 }; /* one part in so many; see TIDIES_CFG */

static bool has_name(const Pass *pass, String name)
{
    return string_equal(name, string_from(pass->name));
}

static bool is_in_group(const Pass *pass, String name)
{
    return pass->group && string_equal(name, string_from(pass->group->name));
}

static uint32_t first_row_named(PassTable table, String name)
{
    uint32_t row = 0;
    while (row < table.count && !has_name(&table.rows[row], name) &&
           !is_in_group(&table.rows[row], name))
        row++;
    return row;
}

/* One past the last row of the group that this one is in. */
static uint32_t end_of_group(PassTable table, uint32_t row)
{
    const PassGroup *group = table.rows[row].group;
    do
        row++;
    while (group && row < table.count && table.rows[row].group == group);
    return row;
}

const char *pass_table_name(PassTable table, uint32_t index)
{
    EACH(row, table.count) {
        const Pass *pass = &table.rows[row];
        const char *names[] = {pass->group ? pass->group->name : NULL, pass->name};
        EACH(which, COUNT_OF(names))
            if (names[which] && first_row_named(table, string_from(names[which])) == row &&
                index-- == 0)
                return names[which];
    }
    return NULL;
}

static void add_step(Arena *arena, Pipeline *pipeline, uint32_t first, uint32_t end,
                     const PassGroup *group)
{
    Step step = {(uint8_t)first, (uint8_t)end, (uint8_t)(group ? group->most_rounds : 1), 0};
    for (uint32_t row = first; row < end; row++)
        step.flags |= pipeline->table.rows[row].flags;
    PUSH(arena, pipeline->steps, step);
}

static void add_steps(Arena *arena, Pipeline *pipeline, uint32_t first, uint32_t end)
{
    for (uint32_t row = first; row < end; row = LAST(pipeline->steps).end)
        add_step(arena, pipeline, row, end_of_group(pipeline->table, row),
                 pipeline->table.rows[row].group);
}

/* A pass that is asked for by name runs once, outside its group. */
static void add_named_steps(Arena *arena, Pipeline *pipeline, String names)
{
    PassTable table = pipeline->table;
    add_steps(arena, pipeline, 0, 1);
    while (names.length) {
        String name = string_take_item(&names, ',');
        uint32_t row = first_row_named(table, name);
        assert(row < table.count && "the options name only passes");
        if (!has_name(&table.rows[row], name))
            add_steps(arena, pipeline, row, end_of_group(table, row));
        else if (row != 0)
            add_step(arena, pipeline, row, row + 1, NULL);
        if (table.rows[row].flags & LOWERS)
            return;
    }
}

Pipeline plan_pipeline(Arena *arena, PassTable table, String stop_after, String passes)
{
    assert(table.count <= MOST_PASSES);
    Pipeline pipeline = {.table = table, .shown_row = table.count};
    uint32_t end = table.count;
    EACH(row, table.count) {
        const Pass *pass = &table.rows[row];
        while (table.rows[pipeline.first_rows[row]].run != pass->run)
            pipeline.first_rows[row]++;
        if (!stop_after.length || !(has_name(pass, stop_after) || is_in_group(pass, stop_after)))
            continue;
        end = end_of_group(table, row);
        pipeline.shown_row = row + 1 < end ? row : table.count;
    }
    if (passes.length)
        add_named_steps(arena, &pipeline, passes);
    else
        add_steps(arena, &pipeline, 0, end);
    return pipeline;
}

typedef struct {
    const Pipeline *pipeline;
    uint32_t required, done;
    Function *function;
    Analyses *analyses;
    Stopwatch *stopwatch;
    uint32_t version;           /* of the body, from 1; each change that counts makes a new one */
    uint32_t seen[MOST_PASSES]; /* by first row: the version in which it has nothing more to do */
    uint32_t changed_row;       /* the last that changed the body */
    bool wants_round;
    const Function *shown;
} Run;

#ifdef PTXC_VERIFY_PASSES
/* The reader has verified its input, so what fails here is a fault of the pass, and says so. */
OUT_OF_LINE static void verify_after(const Pass *pass, const Function *function)
{
    Failure inner;
    Function checked = *function;
    checked.failure = &inner;
    if (setjmp(inner.boundary))
        fail(function->failure, inner.position, "internal error after '%s': %s", pass->name,
             inner.message);
    verify_function(&checked, pass->flags & LOWERS);
}
#endif

static bool has_what_it_needs(const Body *body, const Pass *pass)
{
    return pass->needs[0] == OP_NONE || body_has(body, pass->needs[0]) ||
           (pass->needs[1] != OP_NONE && body_has(body, pass->needs[1]));
}

static bool is_due(Run *run, uint32_t row)
{
    const Pass *pass = &run->pipeline->table.rows[row];
    uint32_t *seen = &run->seen[run->pipeline->first_rows[row]];
    if (pass->flags & run->done)
        *seen = run->version;
    if ((pass->flags & FOLLOWS_UP) && run->changed_row + 1 != row)
        return false;
    return has_what_it_needs(&run->function->body, pass) && *seen != run->version &&
           (pass->flags & run->required) == run->required;
}

/* Analyses live in scratch memory, so that is reset only when a change has dropped them. */
OUT_OF_LINE static void run_row(Run *run, uint32_t row, bool leads_group)
{
    const Pass *pass = &run->pipeline->table.rows[row];
    uint32_t first_row = run->pipeline->first_rows[row];
    run->seen[first_row] = run->version;
    uint32_t blocks = run->function->body.blocks.count;
    if (pass->run(run->function, run->analyses)) {
        assert(!run->analyses->cached.uses && "a pass changes the body through the rewriter");
#ifdef PTXC_VERIFY_PASSES
        verify_after(pass, run->function);
#endif
        arena_reset(run->function->scratch);
        bool counts = !(pass->flags & TIDIES_CFG) ||
                      run->function->body.blocks.count <= blocks - blocks / GOOD_SHARE;
        run->version += counts;
        run->changed_row = row;
        if (pass->flags & IDEMPOTENT)
            run->seen[first_row] = run->version;
        /* The rest of this round sees what the first row has done. */
        run->wants_round |= counts && !(leads_group && (pass->flags & IDEMPOTENT));
    }
    stopwatch_charge(run->stopwatch, STAGE_PASSES + first_row);
}

static void run_step(Run *run, Step step)
{
    EACH(round, step.most_rounds) {
        run->wants_round = false;
        for (uint32_t row = step.first; row < step.end; row++) {
            if (is_due(run, row))
                run_row(run, row, row == step.first);
            /* Only later will it be known whether this was its last run. */
            if (row == run->pipeline->shown_row)
                run->shown = function_copy(run->function, run->function->arena);
        }
        if (!run->wants_round)
            break;
    }
}

void run_pipeline(const Pipeline *pipeline, uint32_t required, uint32_t done, Function *function,
                  Analyses *analyses, Stopwatch *stopwatch)
{
    Run run = {pipeline, required, done, function, analyses, stopwatch, .version = 1};
    EACH(step, pipeline->steps.count)
        if ((pipeline->steps.items[step].flags & required) == required)
            run_step(&run, pipeline->steps.items[step]);
    if (run.shown) {
        function_restore(function, run.shown);
        analyses->cached = (CachedAnalyses){0};
    }
}
