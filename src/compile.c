#include "compile.h"

#include "driver/compilation.h"
#include "ir/verify.h"
#include "legalize/legalize.h"
#include "select/select.h"

/* The life of one function. */

/* A copy of the body that was kept for inlining spares a second reading. */
static bool take_kept_body(const Compilation *compilation, Function *function)
{
    SymbolId id = (SymbolId)(function->symbol - compilation->module.symbols.items);
    const InlinePlan *plan = &compilation->plan;
    if (id >= compilation->planned_symbols || !plan->is_inlined[id] || !plan->bodies[id])
        return false;
    Function copy = *function_copy(plan->bodies[id], function->arena);
    copy.failure = function->failure;
    copy.arena = function->arena;
    copy.scratch = function->scratch;
    *function = copy;
    return true;
}

static void read_function(Worker *worker, Function *function)
{
    const Compilation *compilation = worker->compilation;
    if (take_kept_body(compilation, function))
        return;
    Override flush = compilation->options->flush_f32;
    if (flush != AS_THE_IR_SAYS)
        function->flushes_f32 = flush == FORCED_ON;
    read_body(function);
}

static void inline_planned_calls(Worker *worker, Function *function)
{
    inline_calls(function, &worker->compilation->plan);
}

static void legalize(Worker *worker, Function *function)
{
    const CompileOptions *options = worker->compilation->options;
    legalize_function(function, &worker->target,
                      (LegalizeOptions){.optimizes = !options->skips_optimization,
                                        .relaxes_updates = options->relaxes_updates,
                                        .keeps_interfaces = options->output == OUTPUT_IR});
}

enum {
    ALWAYS = 1 << 0,      /* also at -O0 */
    ON_INLINED = 1 << 1,  /* also on a body that is kept for inlining */
    ON_HANDLERS = 1 << 2, /* also on a handler's; see InlinePlan */
    PREPARES = ON_INLINED | ON_HANDLERS,
};

/* A pass needs either just the target, or the worker. */
typedef struct {
    const char *name;
    uint32_t when;
    void (*run)(Function *function, const Target *target);
    void (*run_in)(Worker *worker, Function *function);
} Pass;

static const Pass PASSES[] = {
    {"read", ALWAYS | PREPARES, .run_in = read_function},
    {"reflect", ALWAYS | PREPARES, .run = fold_reflection},
    {"inline", ON_HANDLERS, .run_in = inline_planned_calls},
    {"promote", PREPARES, .run = promote_allocas},
    {"simplify", 0, .run = simplify_function},
    {"by-value", 0, .run = copy_by_value_arguments},
    {"addresses", 0, .run = improve_addresses},
    {"merge", 0, .run = merge_accesses},
    {"stack", 0, .run = share_stack_slots},
    {"legalize", ALWAYS, .run_in = legalize},
};

/* What --time lists: the passes, and these around them. */
enum {
    STAGE_INDEX,
    STAGE_PASSES,
    STAGE_SELECT = STAGE_PASSES + COUNT_OF(PASSES),
    STAGE_EMIT,
    STAGE_MODULE,
    STAGE_WAIT
};
static_assert((int)STAGE_WAIT < (int)MOST_STAGES, "each stage has a place in a stopwatch");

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
    verify_function(&checked, pass->run_in == legalize);
}
#endif

static void run_passes(Worker *worker, Function *function, SymbolId id, uint32_t required)
{
    const Compilation *compilation = worker->compilation;
    const Module *module = &compilation->module;
    function_start(function, module, module_symbol(module, id), &worker->function,
                   &worker->scratch);
    EACH(index, compilation->pass_count) {
        const Pass *pass = &PASSES[index];
        if ((pass->when & required) != required)
            continue;
        arena_reset(&worker->scratch);
        if (pass->run)
            pass->run(function, &worker->target);
        else
            pass->run_in(worker, function);
#ifdef PTXC_VERIFY_PASSES
        verify_after(pass, function);
#endif
        stopwatch_charge(&worker->stopwatch, STAGE_PASSES + index);
    }
    arena_reset(&worker->scratch);
}

static void check_function(Worker *worker, SymbolId id)
{
    Function function;
    run_passes(worker, &function, id, 0);
}

static void prepare_for_inlining(Worker *worker, SymbolId id)
{
    Function function;
    InlinePlan *plan = &worker->compilation->plan;
    run_passes(worker, &function, id, plan->is_inlined[id] ? ON_INLINED : ON_HANDLERS);
    plan->bodies[id] = function_copy(&function, &worker->kept);
}

static void compile_function(Worker *worker, SymbolId id)
{
    const CompileOptions *options = worker->compilation->options;
    EmittedFunction *result = &worker->compilation->functions.items[id];
    Function function;
    run_passes(worker, &function, id, options->skips_optimization ? ALWAYS : 0);
    if (options->output == OUTPUT_IR) {
        *result = print_as_ir(worker, &function);
    } else {
        Selection selection = select_function(&function, &worker->target);
        stopwatch_charge(&worker->stopwatch, STAGE_SELECT);
        *result = emit_function(&function, &selection, &worker->target,
                                (EmitOptions){.explains = options->explains}, &worker->text);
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

static void plan_and_prepare(Compilation *compilation)
{
    const bool *is_reachable = find_reachable(compilation);
    compilation->plan = plan_inlining(compilation->arena, &compilation->module, is_reachable);
    compilation->planned_symbols = compilation->module.symbols.count;
    Indices inlined = {0};
    EACH(id, compilation->planned_symbols)
        if (compilation->plan.is_inlined[id])
            PUSH(compilation->arena, inlined, id);
    run_on_each(compilation, prepare_for_inlining, inlined);
    EACH(index, compilation->plan.handlers.count)
        run_on_each(compilation, prepare_for_inlining,
                    (Indices){&compilation->plan.handlers.items[index], 1, 1});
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
        if (!compilation->options->skips_optimization && compilation->waiting.count > 0 &&
            compilation->planned_symbols < module->symbols.count)
            plan_and_prepare(compilation);
        if (named_symbols < module->symbols.count)
            emit_name_symbols(module);
        named_symbols = module->symbols.count;

        Indices round = compilation->waiting;
        compilation->waiting = (Indices){0};
        run_on_each(compilation, compile_function, round);
        EACH(index, round.count) {
            EmittedFunction done = compilation->functions.items[round.items[index]];
            EACH(symbol, done.symbols.count)
                mark_live(compilation, done.symbols.items[symbol]);
            EACH(routine, done.routines.count)
                mark_live(compilation, link_routine(compilation, done.routines.items[routine],
                                                    round.items[index]));
        }
    } while (compilation->waiting.count > 0);
}

const char *compile_pass_name(uint32_t index)
{
    return index < COUNT_OF(PASSES) ? PASSES[index].name : NULL;
}

static uint32_t count_passes(const CompileOptions *options)
{
    if (options->output == OUTPUT_NOTHING)
        return 1;
    EACH(index, COUNT_OF(PASSES))
        if (string_equal(options->stop_after, string_from(PASSES[index].name)))
            return index + 1;
    return COUNT_OF(PASSES);
}

static void compile_module(Compilation *compilation, Text *output)
{
    const CompileOptions *options = compilation->options;
    compilation->pass_count = count_passes(options);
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

static void write_times(const Compilation *compilation, Text *times)
{
    const char *names[MOST_STAGES] = {[STAGE_INDEX] = "index",
                                      [STAGE_SELECT] = "select",
                                      [STAGE_EMIT] = "emit",
                                      [STAGE_MODULE] = "module"};
    EACH(index, COUNT_OF(PASSES))
        names[STAGE_PASSES + index] = PASSES[index].name;
    report_times(times, compilation, names);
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
            write_times(compilation, times);
        has_failed = false;
    }
    free_workers(compilation);
    arena_free(&compilation->types.arena);
    memcpy(failure->boundary, outer, sizeof outer);
    if (has_failed)
        longjmp(failure->boundary, 1);
}
