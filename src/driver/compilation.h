/* The state of one compile, and the services that compile.c builds the pipeline from. */
#ifndef PTXC_DRIVER_COMPILATION_H
#define PTXC_DRIVER_COMPILATION_H

#include "analysis/call_sites.h"
#include "compile.h"
#include "driver/pass_manager.h"
#include "emit/emit.h"
#include "read/read.h"

typedef struct Compilation Compilation;

/* What one thread works with. */
typedef struct {
    Analyses
        analyses; /* of the current function; first, so that a pass in compile.c finds the rest */
    Compilation *compilation;
    Failure failure;
    Arena kept; /* for results that outlive a function */
    Arena function, scratch;
    Target target;
    Text text;         /* the buffer for the next function's PTX */
    Text declarations; /* of the intrinsics in printed IR */
    Stopwatch stopwatch;
    Failure of_failed_job; /* kept apart, since a job that succeeds may overwrite `failure` */
} Worker;

struct Compilation {
    Arena *arena;
    const CompileOptions *options;
    ReadOptions read_options;
    Types types;
    Module module;
    Target target;
    bool has_sought_libdevice, has_libdevice, has_runtime;
    SourceList members;  /* of the archives; NULL once linked */
    NameTable providers; /* for each name, the first member that defines it, counted from 1 */
    Pipeline pipeline;

    /* By symbol. They grow when a library is added. */
    ARRAY(bool) is_live;
    ARRAY(EmittedFunction) functions;
    CallGraph call_graph;

    Indices waiting; /* live functions that are yet to be compiled */
    uint32_t delays; /* the rounds that have left some of them waiting */
    Worker *workers[LIMIT_THREADS];
    uint32_t worker_count;
    uint32_t most_threads; /* 0 until the first round */
    Stopwatch stopwatch;
};

/* liveness.c */
void mark_exports_live(Compilation *compilation);

/* Any library that is linked may bring more of them. */
void mark_constructors_live(Compilation *compilation);

/* Also marks what a variable or alias names; a function joins those that are waiting. */
void mark_live(Compilation *compilation, SymbolId id);

/* By symbol: whether the waiting functions refer to it, directly or not, before they are optimised.
 * Marks the kernels among those as FUNCTION_MAY_BE_CALLED. */
bool *find_reachable(Compilation *compilation);

/* interprocedural.c */

/* Marks what the waiting functions reach only through a large `noinline` one. Its callers gain
 * little from a summary, and it often turns out dead, as Rust's formatting does behind a panic. */
void defer_callees(Compilation *compilation);

/* Whether a function is waiting, and either it is deferred or the module has outgrown the graph. */
bool has_callees_to_simplify(const Compilation *compilation);

/* Marks what awaits its callers or its uses, and returns the functions that name such variables. */
Indices find_internal_symbols(Compilation *compilation);

/* Once those have been surveyed: marks the variables that are never written, or never read. */
void settle_variables(Compilation *compilation, Indices users);

/* Takes the waiting functions, but for those whose callers may be among the others. */
Indices take_round(Compilation *compilation);

/* Tells the callees of a function that has been compiled what its calls show. */
void note_calls(Compilation *compilation, SymbolId caller);

/* libraries.c */
void read_inputs(Compilation *compilation);
bool is_from_library(const Compilation *compilation, const Symbol *symbol);

/* If the symbol may be one of libdevice's and is undefined, links that library, once. */
void seek_in_libdevice(Compilation *compilation, SymbolId id);

bool declares_libdevice_function(const Compilation *compilation);

/* Fails if the symbol may be one of libdevice's, and that library was not found. */
void check_is_supplied(const Compilation *compilation, SymbolId id);

/* The function behind a routine that `user` calls, from the runtime or from libdevice. */
SymbolId link_routine(Compilation *compilation, SpecString routine, SymbolId user);

/* kept_callees.c */

/* Gives a started function the body that the passes ON_CALLEES left in an earlier compile, if its
 * library's memo has that and they would do the same now. */
bool recall_callee(const Compilation *compilation, Function *function);

/* Offers the memo a function that those passes have just left. */
void keep_callee(const Compilation *compilation, const Function *function);

/* settings.c */
void settle_target(Compilation *compilation);

/* As in llc and libNVVM, an option that asks for precise f32 results counts over the flag `afn`. */
void force_precision(Body *body, const CompileOptions *options);

/* printing.c */
EmittedFunction print_as_ir(Worker *worker, const Function *function);
void print_whole_module(const Compilation *compilation, Text *output);

/* workers.c */
typedef void (*Job)(Worker *worker, SymbolId function);

/* Runs the job on each function, on several threads if that repays them. Fails as the first of the
 * functions to fail did, however many threads there are. */
void run_jobs(Compilation *compilation, Job job, Indices functions);

/* Frees all but what the workers keep, so that the output can take pages that are in use already.
 */
void free_working_memory(Compilation *compilation);
void free_workers(Compilation *compilation);

/* timing.c */

/* The time of each stage, summed over all threads. */
void report_times(Text *report, const Compilation *compilation);

#endif
