/* The functions of ptxc.h, and the boundary that every failure unwinds to. */
#include <assert.h>
#include <fenv.h>
#include <ptxc.h>

#include "api/cache.h"
#include "api/diagnostic.h"
#include "api/settings.h"
#include "base/thread.h"
#include "spec/explain.h"
#include "spec/load.h"

static_assert((int)PTXC_PADDING >= (int)SOURCE_PADDING, "scanners read past a caller's bytes");

/* With less input than this, a compile touches too little memory to repay a huge page. */
enum { LARGE_INPUT = 64 << 10 };

struct ptxc_job {
    Failure failure;

    /* What the caller gave. */
    Arena given;
    Settings settings;
    Sources given_sources;
    SourceList overlays;
    ptxc_finder *finder;
    void *finder_context;
    ptxc_cache *cache;

    /* The results of the last call. */
    Arena made;
    Sources sources; /* the given ones, and those that the call added for itself */
    bool has_asked_finder, has_found;
    ptxc_source found;
    Text output;
    Text times;
    ptxc_status status;
    Diagnostic diagnostic; /* last, so that it stays untouched until it is needed */
};

typedef struct {
    const char *first;
    const char *second;
    ptxc_role role;
    const ptxc_source *source;
} Arguments;

typedef void Work(ptxc_job *job, const Arguments *arguments);

static void forget_results(ptxc_job *job)
{
    job->output = job->times = (Text){.arena = &job->made};
}

typedef struct {
    ptxc_job *job;
    Work *work;
    const Arguments *arguments;
    bool has_failed;
} Attempt;

static void *make_attempt(void *argument)
{
    Attempt *attempt = argument;
    ptxc_job *job = attempt->job;
    arena_reset(&job->made);
    job->sources = (Sources){0};
    forget_results(job);
    attempt->has_failed = true;
    if (setjmp(job->failure.boundary) == 0) {
        attempt->work(job, attempt->arguments);
        attempt->has_failed = false;
    }
    return NULL;
}

/* With no thread to be had, the host's stack has to do. */
static void repeat_on_own_stack(Attempt *attempt)
{
    Thread thread;
    attempt->job->failure.is_on_host_stack = false;
    if (thread_start(&thread, make_attempt, attempt))
        thread_join(thread);
    else
        make_attempt(attempt);
}

static ptxc_status perform(ptxc_job *job, Work *work, const Arguments *arguments)
{
    static const ptxc_status STATUSES[] = {[FAILED_INPUT] = PTXC_BAD_INPUT,
                                           [FAILED_OPTION] = PTXC_BAD_OPTION,
                                           [FAILED_MEMORY] = PTXC_NO_MEMORY};
    Attempt attempt = {.job = job, .work = work, .arguments = arguments};
    job->has_asked_finder = false;
    job->failure.is_on_host_stack = true;
    make_attempt(&attempt);
    if (attempt.has_failed && job->failure.kind == FAILED_STACK)
        repeat_on_own_stack(&attempt);
    job->status = attempt.has_failed ? STATUSES[job->failure.kind] : PTXC_OK;
    if (attempt.has_failed) {
        forget_results(job);
        diagnostic_describe(&job->diagnostic, &job->failure, &job->sources);
    }
    return job->status;
}

const char *ptxc_version(void)
{
    return PTXC_VERSION;
}

ptxc_job *ptxc_create(void)
{
    ChunkPool *pool = chunk_pool_create();
    if (!pool)
        return NULL;
    ArenaChunk *chunk = chunk_take(pool, sizeof(ptxc_job));
    if (!chunk) {
        chunk_pool_destroy(pool);
        return NULL;
    }
    ptxc_job *job = (ptxc_job *)chunk->bytes;
    memset(job, 0, offsetof(ptxc_job, diagnostic));
    job->given = job->made = (Arena){.pool = pool, .failure = &job->failure};
    return job;
}

void ptxc_destroy(ptxc_job *job)
{
    if (job)
        chunk_pool_destroy(job->given.pool);
}

static void set_option(ptxc_job *job, const Arguments *arguments)
{
    if (!arguments->first || !arguments->second)
        fail_option(&job->failure, "an option needs a name and a value");
    settings_set(&job->settings, &job->given, arguments->first, arguments->second);
}

ptxc_status ptxc_set_option(ptxc_job *job, const char *name, const char *value)
{
    return perform(job, set_option, &(Arguments){.first = name, .second = value});
}

static Source *take_source(const ptxc_job *job, Arena *arena, Sources *sources, ptxc_role role,
                           const ptxc_source *source)
{
    if (!source || (!source->bytes && source->size))
        fail_option(arena->failure, "a source has no bytes");
    if (job->settings.prefers_huge_pages && source->size >= LARGE_INPUT)
        chunk_pool_prefer_huge_pages(arena->pool);
    const char *cached =
        job->cache && role == PTXC_LIBRARY ? cached_bytes(job->cache, source) : NULL;
    Source *taken =
        sources_add(arena, sources, string_from(source->name ? source->name : "<memory>"),
                    cached ? cached : source->bytes, source->size,
                    cached || (source->bytes && source->padding >= PTXC_PADDING));
    taken->memo = cached ? memo_of(job->cache) : NULL;
    return taken;
}

static SourceList *sources_in_role(ptxc_job *job, ptxc_role role)
{
    switch (role) {
    case PTXC_MODULE: return &job->settings.options.inputs;
    case PTXC_LIBRARY: return &job->settings.options.libraries;
    case PTXC_SPEC: return &job->overlays;
    }
    fail_option(&job->failure, "a source has the unknown role %d", (int)role);
}

static void add_source(ptxc_job *job, const Arguments *arguments)
{
    SourceList *list = sources_in_role(job, arguments->role);
    Source *source =
        take_source(job, &job->given, &job->given_sources, arguments->role, arguments->source);
    PUSH(&job->given, *list, source);
}

ptxc_status ptxc_add_source(ptxc_job *job, ptxc_role role, const ptxc_source *source)
{
    return perform(job, add_source, &(Arguments){.role = role, .source = source});
}

void ptxc_set_libdevice_finder(ptxc_job *job, ptxc_finder *finder, void *context)
{
    job->finder = finder;
    job->finder_context = context;
}

void ptxc_set_cache(ptxc_job *job, ptxc_cache *cache)
{
    job->cache = cache;
}

static Source *find_libdevice(void *context)
{
    ptxc_job *job = context;
    if (!job->has_asked_finder) {
        job->found = (ptxc_source){0};
        job->has_found = job->finder && job->finder(job->finder_context, &job->found);
        job->has_asked_finder = true;
    }
    return job->has_found ? take_source(job, &job->made, &job->sources, PTXC_LIBRARY, &job->found)
                          : NULL;
}

static const Spec *load_spec(ptxc_job *job)
{
    if (job->overlays.count)
        require_own_stack(&job->failure);
    return spec_load(&job->made, &job->sources, settings_target(&job->settings),
                     job->overlays.items, job->overlays.count);
}

/* That cache may outlast the job's, and with it the specs that the job's keeps. */
static bool has_library_in_other_cache(const ptxc_job *job)
{
    SourceList libraries = job->settings.options.libraries;
    EACH(index, libraries.count)
        if (libraries.items[index]->memo && libraries.items[index]->memo != memo_of(job->cache))
            return true;
    return false;
}

/* The first step of whatever reads the sources. Returns the job's options, with their spec. */
static CompileOptions start_with_spec(ptxc_job *job)
{
    CompileOptions options = job->settings.options;
    EACH(index, job->given_sources.files.count)
        PUSH(&job->made, job->sources.files, job->given_sources.files.items[index]);
    if (!job->cache || job->overlays.count == 0) {
        options.spec = load_spec(job);
        options.is_spec_lasting = job->overlays.count == 0 && options.spec->writes_ptx;
        return options;
    }
    String key = spec_key(&job->made, settings_target(&job->settings), job->overlays);
    const Spec *kept = cached_spec(job->cache, key, NULL);
    if (!kept) {
        options.spec = load_spec(job);
        kept = cached_spec(job->cache, key, options.spec);
    }
    options.spec = kept ? kept : options.spec;
    options.is_spec_lasting = kept && !has_library_in_other_cache(job);
    return options;
}

static void terminate(Text *text)
{
    *text_reserve(text, 0) = '\0';
}

static void compile_sources(ptxc_job *job, const Arguments *arguments)
{
    (void)arguments;
    if (job->settings.options.inputs.count == 0)
        fail_option(&job->failure, "there is no module to compile");
    CompileOptions options = start_with_spec(job);
    if ((options.stop_after.length || options.passes.length) && options.output == OUTPUT_PTX)
        options.output = OUTPUT_IR;
    options.find_libdevice = find_libdevice;
    options.context = job;
    compile(&job->made, &job->sources, &options, &job->output,
            job->settings.measures_time ? &job->times : NULL);
    terminate(&job->output);
    terminate(&job->times);
}

/* Constants are read and folded with the host's arithmetic, which the caller may have set to flush
 * subnormal numbers, to round another way or to trap. Workers inherit the environment. */
ptxc_status ptxc_compile(ptxc_job *job)
{
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    ptxc_status status = perform(job, compile_sources, NULL);
    fesetenv(&callers);
    return status;
}

static void explain(ptxc_job *job, const Arguments *arguments)
{
    CompileOptions options = start_with_spec(job);
    Target target;
    target_start(&target, options.spec, options.gpu, options.version, &job->failure);
    target.modes = options.modes;
    target.contraction = options.contraction;
    spec_explain(&job->output, &target, string_from(arguments->first ? arguments->first : ""),
                 string_from(arguments->second ? arguments->second : ""), &job->failure);
    terminate(&job->output);
}

ptxc_status ptxc_explain(ptxc_job *job, const char *operation, const char *type)
{
    return perform(job, explain, &(Arguments){.first = operation, .second = type});
}

static void print_spec(ptxc_job *job, const Arguments *arguments)
{
    (void)arguments;
    start_with_spec(job); /* which refuses an unknown target */
    spec_print_built_in(&job->output, settings_target(&job->settings));
    terminate(&job->output);
}

ptxc_status ptxc_print_spec(ptxc_job *job)
{
    return perform(job, print_spec, NULL);
}

const char *ptxc_output(const ptxc_job *job, size_t *size)
{
    String output = text_string(&job->output);
    if (size)
        *size = output.length;
    return output.data;
}

const char *ptxc_times(const ptxc_job *job)
{
    return text_string(&job->times).data;
}

const ptxc_diagnostic *ptxc_get_diagnostic(const ptxc_job *job, size_t index)
{
    return job->status != PTXC_OK && index == 0 ? &job->diagnostic.shown : NULL;
}
