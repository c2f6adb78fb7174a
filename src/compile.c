/* The pipeline: the table of passes, then what happens to one function, then to the module. */
#include "compile.h"

#include "analysis/inline_cost.h"
#include "driver/compilation.h"
#include "legalize/legalize.h"
#include "opt/passes.h"
#include "select/select.h"

static bool read_function(Function *function, Analyses *analyses);
static bool legalize(Function *function, Analyses *analyses);

static const PassGroup SROA = {"sroa", .most_rounds = 8};
static const PassGroup SIMPLIFY = {"simplify", .most_rounds = 4};
static const PassGroup LOOPS = {"loops", .most_rounds = 6};

/* Every pass, in the order in which it runs; selection and emission follow. driver/pass_manager.h
 * explains the columns, and the comment that opens a pass's file says what it does and which
 * analyses it needs. */
/* clang-format off */
static const Pass PASSES[] = {
    /* name             function                 group      needs                    flags */
    {"read",            read_function,           NULL,      {0},                     ON_CALLEES | AT_O0 | READS_BODY},
    {"flush-denormals", flush_denormals,         NULL,      {0},                     ON_CALLEES | AT_O0 | READS_BODY},
    {"reflect",         fold_reflection,         NULL,      {OP_CALL},               ON_CALLEES | AT_O0 | READS_BODY},
    {"inline",          inline_calls,            NULL,      {OP_CALL},               ON_CALLEES | IDEMPOTENT},

    {"promote",         promote_allocas,         &SROA,     {OP_ALLOCA},             ON_CALLEES},
    {"split-pointers",  split_pointers,          &SROA,     {OP_ALLOCA},             ON_CALLEES},

    {"gvn",             number_values,           &SIMPLIFY, {0},                     ON_CALLEES | IDEMPOTENT},
    {"vrp",             propagate_ranges,        &SIMPLIFY, {OP_ICMP, OP_BRANCH},    ON_CALLEES | TIDIES_CFG},
    {"jump-threading",  thread_jumps,            &SIMPLIFY, {OP_BRANCH, OP_SWITCH},  ON_CALLEES | TIDIES_CFG},
    {"simplify-cfg",    simplify_cfg,            &SIMPLIFY, {OP_BRANCH, OP_JUMP},    ON_CALLEES | TIDIES_CFG},
    {"dead-arguments",  drop_dead_arguments,     &SIMPLIFY, {OP_CALL},               ON_CALLEES},
    {"inline",          inline_calls,            &SIMPLIFY, {OP_CALL},               ON_CALLEES | IDEMPOTENT},
    {"split-pointers",  split_pointers,          &SIMPLIFY, {OP_ALLOCA},             ON_CALLEES},
    {"promote",         promote_allocas,         &SIMPLIFY, {OP_ALLOCA},             ON_CALLEES},

    {"dead-result",     drop_dead_result,        NULL,      {0},                     0},
    {"read-in-place",   read_in_place,           NULL,      {OP_MEMCPY, OP_MEMMOVE}, 0},

    {"rotate",          rotate_loops,            &LOOPS,    {OP_BRANCH},             IDEMPOTENT},
    {"unroll",          unroll_loops,            &LOOPS,    {OP_PHI},                0},
    {"split-pointers",  split_pointers,          &LOOPS,    {OP_ALLOCA},             0},
    {"promote",         promote_allocas,         &LOOPS,    {OP_ALLOCA},             0},
    {"delete-loops",    delete_dead_loops,       &LOOPS,    {OP_PHI},                0},
    {"licm",            hoist_invariants,        &LOOPS,    {OP_BRANCH},             TIDIES_CFG},
    {"unswitch",        unswitch_loops,          &LOOPS,    {OP_BRANCH},             0},
    {"gvn",             number_values,           &LOOPS,    {0},                     IDEMPOTENT},
    {"vrp",             propagate_ranges,        &LOOPS,    {OP_ICMP, OP_BRANCH},    TIDIES_CFG},
    {"jump-threading",  thread_jumps,            &LOOPS,    {OP_BRANCH, OP_SWITCH},  TIDIES_CFG},
    {"simplify-cfg",    simplify_cfg,            &LOOPS,    {OP_BRANCH, OP_JUMP},    TIDIES_CFG},
    {"inline",          inline_calls,            &LOOPS,    {OP_CALL},               IDEMPOTENT},

    {"hoist-checks",    hoist_checks,            NULL,      {OP_SELECT, OP_UNREACHABLE}, 0},
    {"read-in-place",   read_in_place,           NULL,      {OP_MEMCPY, OP_MEMMOVE}, 0},
    {"load-pre",        eliminate_partial_loads, NULL,      {OP_LOAD},               0},
    {"sink-stores",     sink_stores,             NULL,      {OP_PHI},                0},
    {"dse",             eliminate_dead_stores,   NULL,      {0},                     0},

    {"countdowns",      drop_countdowns,         NULL,      {OP_PHI},                0},
    {"runtime-unroll",  unroll_at_runtime,       NULL,      {OP_BRANCH, OP_SWITCH},  0},
    {"gvn",             number_values,           NULL,      {0},                     IDEMPOTENT | FOLLOWS_UP},

    {"load-arguments",  load_by_value_arguments, NULL,      {OP_CALL},               0},
    {"by-value",        copy_by_value_arguments, NULL,      {OP_ARGUMENT},           0},
    {"split-pointers",  split_pointers,          NULL,      {OP_ALLOCA},             0},
    {"select-elements", select_elements,         NULL,      {OP_ALLOCA},             0},
    {"promote",         promote_allocas,         NULL,      {OP_ALLOCA},             0},
    {"addresses",       improve_addresses,       NULL,      {0},                     0},
    {"align",           align_accesses,          NULL,      {0},                     0},
    {"merge",           merge_accesses,          NULL,      {OP_LOAD, OP_STORE},     0},
    {"stack",           color_stack,             NULL,      {OP_LIFETIME_END},       0},
    {"narrow",          narrow_integers,         NULL,      {0},                     0},
    {"strength-reduce", reduce_strength,         NULL,      {OP_PHI},                0},
    {"reassociate",     reassociate_sums,        NULL,      {OP_ADD},                0},
    {"licm",            hoist_invariants,        NULL,      {OP_PHI},                FOLLOWS_UP},
    {"sink",            sink_instructions,       NULL,      {OP_BRANCH},             0},
    {"hoist",           hoist_repeats,           NULL,      {OP_BRANCH},             0},
    {"derive-pointers", derive_pointers,         NULL,      {OP_PHI},                0},
    {"indvars",         simplify_inductions,     NULL,      {OP_PHI},                0},
    {"exit-tests",      shape_exit_tests,        NULL,      {OP_BRANCH, OP_SWITCH},  0},
    {"legalize",        legalize,                NULL,      {0},                     AT_O0 | LOWERS},
};
/* clang-format on */

static const PassTable PASS_TABLE = {PASSES, COUNT_OF(PASSES)};

const char *compile_pass_name(uint32_t index)
{
    return pass_table_name(PASS_TABLE, index);
}

/* The life of one function. */

static const CompileOptions *options_of(const Analyses *analyses)
{
    return ((const Worker *)analyses)->compilation->options;
}

static bool read_function(Function *function, Analyses *analyses)
{
    const CompileOptions *options = options_of(analyses);
    if (options->flush_f32 != AS_THE_IR_SAYS)
        function->flushes_f32 = options->flush_f32 == FORCED_ON;
    read_body(function);
    force_precision(&function->body, options);
    return true;
}

/* For the functions that are compiled after their callers. Legalisation hides the calls. */
static void keep_calls(Worker *worker)
{
    const Function *function = worker->analyses.function;
    CallGraph *graph = &worker->compilation->call_graph;
    SymbolId id = (SymbolId)(function->symbol - function->module->symbols.items);
    if (id < graph->nodes.count)
        graph->nodes.items[id].calls = describe_calls(&worker->analyses, &worker->kept);
}

static bool legalize(Function *function, Analyses *analyses)
{
    const CompileOptions *options = options_of(analyses);
    keep_calls((Worker *)analyses);
    legalize_function(function, analyses,
                      (LegalizeOptions){.optimizes = !options->skips_optimization,
                                        .relaxes_updates = options->relaxes_updates,
                                        .keeps_interfaces = options->output == OUTPUT_IR});
    return true;
}

static bool shows_early_pass(const Compilation *compilation)
{
    return compilation->options->passes.length ||
           (LAST(compilation->pipeline.steps).flags & ON_CALLEES);
}

/* A function that was simplified ahead of its callers, or surveyed, goes on from there, unless one
 * of those passes is to be shown. Returns the flags of the passes that it is then done with. */
static uint32_t resume_function(Function *function, const Analyses *analyses, SymbolId id)
{
    const CallGraph *graph = analyses->call_graph;
    const Summary *summary = summary_of(analyses, id);
    const Function *earlier = summary                   ? summary->function
                              : id < graph->nodes.count ? graph->nodes.items[id].surveyed
                                                        : NULL;
    if (!earlier || shows_early_pass(((const Worker *)analyses)->compilation))
        return 0;
    bool is_callee = function->is_callee;
    function_restore(function, function_copy(earlier, function->arena));
    function->is_callee = is_callee;
    return summary && (is_callee || !summary->has_calls_to_inline) ? ON_CALLEES : READS_BODY;
}

static void run_passes(Worker *worker, Function *function, SymbolId id, uint32_t required)
{
    const Compilation *compilation = worker->compilation;
    const Module *module = &compilation->module;
    arena_reset(&worker->scratch);
    function_start(function, module, module_symbol(module, id), &worker->function,
                   &worker->scratch);
    function->is_callee = required == ON_CALLEES;
    worker->analyses = (Analyses){.function = function,
                                  .body = &function->body,
                                  .target = &worker->target,
                                  .call_graph = &compilation->call_graph,
                                  .read_tuple = read_tuple};
    uint32_t done = resume_function(function, &worker->analyses, id);
    bool is_new_callee = required == ON_CALLEES && !done;
    if (is_new_callee && recall_callee(compilation, function))
        return;
    run_pipeline(&compilation->pipeline, required, done, function, &worker->analyses,
                 &worker->stopwatch);
    if (is_new_callee)
        keep_callee(compilation, function);
}

static void check_function(Worker *worker, SymbolId id)
{
    Function function;
    run_passes(worker, &function, id, 0);
}

static void simplify_callee(Worker *worker, SymbolId id)
{
    CallGraphNode *node = &worker->compilation->call_graph.nodes.items[id];
    Function function;
    run_passes(worker, &function, id, ON_CALLEES);
    Summary *summary = summarize(&worker->analyses, &worker->kept);
    judge_for_inlining(&worker->analyses, node, summary);
    if (summary->inlined_size == 0)
        summarize_memory(&worker->analyses, summary, &worker->kept);
    node->summary = summary;
    stopwatch_charge(&worker->stopwatch, STAGE_MODULE);
}

/* All later code must derive from the very body that is surveyed. A load that was forwarded here
 * might stay in another attempt, and miss a store that is then dropped. Passes that are chosen by
 * name start from the body as it was read. */
static void survey_variables(Worker *worker, SymbolId id)
{
    CallGraphNode *node = &worker->compilation->call_graph.nodes.items[id];
    Function function;
    run_passes(worker, &function, id,
               worker->compilation->options->passes.length ? READS_BODY : ON_CALLEES);
    node->variables = find_variable_usages(&worker->analyses, &worker->kept);
    if (!node->summary)
        node->surveyed = function_copy(&function, &worker->kept);
    stopwatch_charge(&worker->stopwatch, STAGE_MODULE);
}

static void compile_function(Worker *worker, SymbolId id)
{
    const CompileOptions *options = worker->compilation->options;
    EmittedFunction *result = &worker->compilation->functions.items[id];
    Function function;
    run_passes(worker, &function, id, options->skips_optimization ? AT_O0 : 0);
    if (!pipeline_lowers(&worker->compilation->pipeline))
        keep_calls(worker);
    if (options->output == OUTPUT_IR) {
        *result = print_as_ir(worker, &function);
    } else {
        Selection selection = select_function(&function, &worker->target);
        stopwatch_charge(&worker->stopwatch, STAGE_SELECT);
        *result = emit_function(&function, &selection, &worker->target,
                                (EmitOptions){.explains = options->explains,
                                              .keeps_loops_rolled = options->skips_optimization},
                                &worker->text);
    }
    stopwatch_charge(&worker->stopwatch, STAGE_EMIT);
}

/* The life of the module. */

static void run_on_each(Compilation *compilation, Job job, Indices functions)
{
    stopwatch_charge(&compilation->stopwatch, STAGE_MODULE);
    run_jobs(compilation, job, functions);
    stopwatch_charge(&compilation->stopwatch, STAGE_WAIT);
}

static void check_module(Compilation *compilation)
{
    Indices defined = {0};
    EACH(id, compilation->module.symbols.count) {
        const Symbol *symbol = module_symbol(&compilation->module, id);
        if (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined &&
            !is_from_library(compilation, symbol))
            PUSH(compilation->arena, defined, id);
    }
    run_on_each(compilation, check_function, defined);
}

/* The call graph from the bottom up, one level at a time. */
static void simplify_callees(Compilation *compilation)
{
    const Module *module = &compilation->module;
    CallGraph *graph = &compilation->call_graph;
    bool is_first = graph->nodes.count == 0;
    Indices order =
        build_call_graph(graph, compilation->arena, module, find_reachable(compilation));
    if (is_first)
        defer_callees(compilation);
    const CallGraphNode *nodes = graph->nodes.items;
    Indices level = {0};
    EACH(index, order.count) {
        SymbolId id = order.items[index];
        if (!nodes[id].summary && !nodes[id].is_deferred &&
            is_worth_summarizing(module_symbol(module, id), &nodes[id]))
            PUSH(compilation->arena, level, id);
        bool is_last =
            index + 1 == order.count || nodes[order.items[index + 1]].level != nodes[id].level;
        if (is_last && level.count > 0) {
            run_on_each(compilation, simplify_callee, level);
            level.count = 0;
        }
    }
    Indices users = is_first ? find_internal_symbols(compilation) : (Indices){0};
    if (users.count > 0) {
        run_on_each(compilation, survey_variables, users);
        settle_variables(compilation, users);
    }
}

/* Each round compiles the functions that the one before left named, so that a private function
 * which is inlined everywhere, or only called from dead code, costs nothing more. */
static void compile_live_functions(Compilation *compilation)
{
    Module *module = &compilation->module;
    uint32_t named_symbols = 0;
    mark_exports_live(compilation);
    /* A call is read against its callee's definition, so libdevice is linked first. */
    if (compilation->options->skips_optimization && compilation->waiting.count > 0 &&
        declares_libdevice_function(compilation))
        find_reachable(compilation);
    do {
        if (!compilation->options->skips_optimization && has_callees_to_simplify(compilation))
            simplify_callees(compilation);
        if (named_symbols < module->symbols.count)
            emit_name_symbols(module);
        named_symbols = module->symbols.count;

        Indices round = take_round(compilation);
        run_on_each(compilation, compile_function, round);
        EACH(index, round.count) {
            EmittedFunction done = compilation->functions.items[round.items[index]];
            note_calls(compilation, round.items[index]);
            EACH(symbol, done.symbols.count)
                mark_live(compilation, done.symbols.items[symbol]);
            EACH(routine, done.routines.count)
                mark_live(compilation, link_routine(compilation, done.routines.items[routine],
                                                    round.items[index]));
        }
        mark_constructors_live(compilation);
    } while (compilation->waiting.count > 0);
}

static void compile_module(Compilation *compilation, Text *output)
{
    const CompileOptions *options = compilation->options;
    String stop_after = options->output == OUTPUT_NOTHING ? STRING("read") : options->stop_after;
    compilation->pipeline =
        plan_pipeline(compilation->arena, PASS_TABLE, stop_after, options->passes);
    read_inputs(compilation);
    settle_target(compilation);
    stopwatch_charge(&compilation->stopwatch, STAGE_INDEX);
    if (options->output == OUTPUT_NOTHING) {
        check_module(compilation);
        return;
    }
    if (options->output == OUTPUT_PTX)
        move_address_tables(&compilation->module, &compilation->target);
    compile_live_functions(compilation);
    free_working_memory(compilation);
    if (options->output == OUTPUT_IR)
        print_whole_module(compilation, output);
    else
        emit_module(output, &compilation->module, &compilation->target, compilation->is_live.items,
                    compilation->functions.items);
    stopwatch_charge(&compilation->stopwatch, STAGE_MODULE);
}

void compile(Arena *arena, Sources *sources, const CompileOptions *options, Text *output,
             Text *times)
{
    Compilation *compilation = NEW(arena, Compilation, 1);
    compilation->arena = arena;
    compilation->options = options;
    compilation->module =
        (Module){.arena = arena, .sources = sources, .types = &compilation->types};
    compilation->types.arena.pool = arena->pool;
    atomic_flag_clear(&compilation->types.lock);
    if (times)
        stopwatch_start(&compilation->stopwatch);

    /* A failure stops here first, so that the other arenas are freed. */
    Failure *failure = arena->failure;
    jmp_buf outer;
    memcpy(outer, failure->boundary, sizeof outer);
    volatile bool has_failed = true;
    if (setjmp(failure->boundary) == 0) {
        compile_module(compilation, output);
        if (times)
            report_times(times, compilation);
        has_failed = false;
    }
    free_workers(compilation);
    arena_free(&compilation->types.arena);
    memcpy(failure->boundary, outer, sizeof outer);
    if (has_failed)
        longjmp(failure->boundary, 1);
}
