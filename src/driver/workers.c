/* Runs a job on each of many functions. Functions share nothing that changes, so threads need only
 * a counter to take the next one by. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <unistd.h>

#include "base/thread.h"
#include "driver/compilation.h"

/* Threads cost a tenth more CPU time, so only a large module has them. Starting one takes as long
 * as compiling about 300 instructions, and each round does so anew. */
enum { MODULE_SIZE_PER_THREAD = 32000, ROUND_SIZE_PER_THREAD = 1500 };

/* A function that is this part of a thread's work, or more, could keep the others waiting. */
enum { LARGE_SHARE = 32 };

#define NO_JOB UINT32_MAX

/* A job is a place among the functions. */
typedef struct {
    Job run;
    Indices functions;
    const uint32_t *order; /* in which the jobs are taken; NULL for their own */
    atomic_uint next;
    atomic_uint first_failed;
} Queue;

typedef struct {
    Queue *queue;
    Worker *worker;
    Thread thread;
    uint32_t job, failed_job;
} Runner;

static void note_failure(Runner *runner)
{
    atomic_uint *first = &runner->queue->first_failed;
    runner->failed_job = runner->job;
    runner->worker->of_failed_job = runner->worker->failure;
    arena_reset(&runner->worker->function);
    for (unsigned known = *first; runner->job < known;)
        if (atomic_compare_exchange_weak(first, &known, runner->job))
            break;
}

/* After a failure only the jobs before it are run, so the first of all to fail is found. */
static void *work(void *argument)
{
    Runner *runner = argument;
    Queue *queue = runner->queue;
    Worker *worker = runner->worker;
    if (setjmp(worker->failure.boundary))
        note_failure(runner);
    if (worker->compilation->stopwatch.is_running)
        stopwatch_start(&worker->stopwatch);
    for (uint32_t turn; (turn = queue->next++) < queue->functions.count;) {
        runner->job = queue->order ? queue->order[turn] : turn;
        if (runner->job > queue->first_failed)
            continue;
        queue->run(worker, queue->functions.items[runner->job]);
        arena_reset(&worker->function);
    }
    return NULL;
}

static uint32_t count_threads(const Compilation *compilation)
{
    const Module *module = &compilation->module;
    uint64_t count = compilation->options->threads, size = 0;
    EACH(id, count == 0 ? module->symbols.count : 0) {
        const Symbol *symbol = module_symbol(module, id);
        if (symbol->kind == SYMBOL_FUNCTION && !is_from_library(compilation, symbol))
            size += symbol->function.size;
    }
    if (count == 0 && (count = size / MODULE_SIZE_PER_THREAD) > 1) {
        long processors = sysconf(_SC_NPROCESSORS_ONLN);
        count = min_u64(count, processors > 0 ? (uint64_t)processors : 1);
    }
    bool is_serial = count == 0 || compilation->options->output == OUTPUT_IR;
    return is_serial ? 1 : (uint32_t)min_u64(count, LIMIT_THREADS);
}

/* In instructions. Only a function that is compiled takes in its large callees. */
static uint64_t estimate_work(const Compilation *compilation, SymbolId id)
{
    const Symbol *symbol = module_symbol(&compilation->module, id);
    const CallGraph *graph = &compilation->call_graph;
    uint64_t size = symbol->function.size;
    bool is_compiled = id < graph->nodes.count && compilation->is_live.items[id];
    EACH(index, is_compiled ? symbol->function.references.count : 0) {
        SymbolId callee = symbol->function.references.items[index];
        if (callee < graph->nodes.count && graph->nodes.items[callee].summary)
            size += graph->nodes.items[callee].summary->inlined_size;
    }
    return size;
}

/* Returns how many threads the round repays, and puts the large jobs first. */
static uint32_t schedule(const Compilation *compilation, Queue *queue)
{
    Indices functions = queue->functions;
    uint64_t threads = min_u32(compilation->most_threads, functions.count), total = 0;
    if (threads <= 1)
        return 1;
    uint64_t *sizes = NEW_UNSET(compilation->arena, uint64_t, functions.count);
    EACH(job, functions.count)
        total += sizes[job] = estimate_work(compilation, functions.items[job]);
    if (compilation->options->threads == 0)
        threads = min_u64(threads, total / ROUND_SIZE_PER_THREAD);
    if (threads <= 1)
        return 1;

    uint64_t large = total / (threads * LARGE_SHARE) + 1;
    uint32_t *order = NEW_UNSET(compilation->arena, uint32_t, functions.count), count = 0;
    /* An insertion sort, since so few can be large. */
    EACH(job, functions.count) {
        if (sizes[job] < large)
            continue;
        uint32_t place = count++;
        for (; place > 0 && sizes[order[place - 1]] < sizes[job]; place--)
            order[place] = order[place - 1];
        order[place] = job;
    }
    EACH(job, functions.count)
        if (sizes[job] < large)
            order[count++] = job;
    queue->order = order;
    return (uint32_t)threads;
}

static void add_worker(Compilation *compilation)
{
    Worker *worker = NEW(compilation->arena, Worker, 1);
    worker->compilation = compilation;
    /* What one worker reads may reach any other, also the one on the caller's stack. */
    worker->failure.is_on_host_stack = compilation->arena->failure->is_on_host_stack;
    worker->kept = worker->function = worker->scratch =
        (Arena){.pool = compilation->arena->pool, .failure = &worker->failure};
    worker->target = compilation->target;
    worker->text.arena = worker->declarations.arena = &worker->kept;
    compilation->workers[compilation->worker_count++] = worker;
}

/* Returns how many threads are running, counting the caller. Failing to start one only costs
 * time. */
static uint32_t start_threads(Runner *runners, uint32_t count)
{
    uint32_t started = 1;
    while (started < count && thread_start(&runners[started].thread, work, &runners[started]))
        started++;
    return started;
}

void run_jobs(Compilation *compilation, Job job, Indices functions)
{
    if (compilation->most_threads == 0)
        compilation->most_threads = count_threads(compilation);
    Queue queue = {.run = job, .functions = functions, .first_failed = NO_JOB};
    uint32_t count = schedule(compilation, &queue);
    while (compilation->worker_count < count)
        add_worker(compilation);
    Runner runners[LIMIT_THREADS];
    EACH(index, count)
        runners[index] = (Runner){&queue, compilation->workers[index], .failed_job = NO_JOB};
    count = start_threads(runners, count);
    work(&runners[0]);

    const Runner *first = &runners[0];
    EACH(index, count) {
        const Runner *runner = &runners[index];
        if (index > 0)
            thread_join(runner->thread);
        if (runner->failed_job < first->failed_job)
            first = runner;
        compilation->target.needed_version =
            max_u32(compilation->target.needed_version, runner->worker->target.needed_version);
    }
    if (first->failed_job != NO_JOB)
        fail_like(compilation->arena->failure, &first->worker->of_failed_job);
}

void free_working_memory(Compilation *compilation)
{
    EACH(index, compilation->worker_count) {
        arena_free(&compilation->workers[index]->function);
        arena_free(&compilation->workers[index]->scratch);
    }
}

void free_workers(Compilation *compilation)
{
    free_working_memory(compilation);
    EACH(index, compilation->worker_count)
        arena_free(&compilation->workers[index]->kept);
}
