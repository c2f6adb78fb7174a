/* Checks what libptxc promises a host program.
 *
 * usage: stress threads|memory|leaks MODULE [SPEC]
 *        stress cache MODULE LIBRARY */
#include <pthread.h>
#include <ptxc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define CHECK(condition) check(condition, #condition)

enum { THREADS = 8, COMPILES_IN_A_THREAD = 50, COMPILES_FOR_LEAKS = 10000, LARGEST_FILE = 8 << 20 };
enum { FIRST_REGION = 3 << 20, LEAST_BALLAST = 2 << 20, BALLAST_STEP = 8 << 10 };

static atomic_long live_blocks;
static atomic_long allocations;
static long doomed_allocation; /* from 1; 0 for none */
static bool is_mapping_doomed;

static ptxc_source module;
static ptxc_source spec;
static ptxc_source ballast;
static ptxc_source library;
static ptxc_cache *cache;
static char *expected;

/* The linker sends the calls of malloc to __wrap_malloc, and those of __real_malloc to malloc. */
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__real_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset);
int __real_munmap(void *start, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    if (++allocations == doomed_allocation)
        return NULL;
    live_blocks += !block;
    return __real_realloc(block, size);
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *block = __wrap_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void __wrap_free(void *block)
{
    live_blocks -= !!block;
    __real_free(block);
}

void *__wrap_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset)
{
    if (++allocations == doomed_allocation || is_mapping_doomed)
        return MAP_FAILED;
    live_blocks++;
    return __real_mmap(start, size, protection, flags, file, offset);
}

/* glibc's header gives it this name. */
__typeof__(__wrap_mmap) __wrap_mmap64 __attribute__((alias("__wrap_mmap")));

int __wrap_munmap(void *start, size_t size)
{
    live_blocks--;
    return __real_munmap(start, size);
}

static ptxc_source read_source(const char *path)
{
    FILE *file = fopen(path, "rb");
    char *bytes = __real_malloc(LARGEST_FILE);
    if (!file || !bytes)
        abort();
    size_t size = fread(bytes, 1, LARGEST_FILE - 1, file);
    bytes[size] = 0;
    fclose(file);
    return (ptxc_source){.name = path, .bytes = bytes, .size = size};
}

static void check(bool holds, const char *condition)
{
    if (holds)
        return;
    fprintf(stderr, "not so: %s (allocation %ld fails)\n", condition, doomed_allocation);
    abort();
}

/* Every compile that succeeds has to give what the first one gave. */
static ptxc_status compile(ptxc_source source, const char *threads)
{
    ptxc_job *job = ptxc_create();
    if (!job)
        return PTXC_NO_MEMORY;
    ptxc_set_cache(job, cache);
    ptxc_status status = ptxc_set_option(job, "threads", threads);
    if (status == PTXC_OK && *threads != '1')
        status = ptxc_set_option(job, "huge-pages", "true");
    if (status == PTXC_OK && ballast.size)
        status = ptxc_add_source(job, PTXC_LIBRARY, &ballast);
    if (status == PTXC_OK && library.bytes)
        status = ptxc_add_source(job, PTXC_LIBRARY, &library);
    if (status == PTXC_OK && spec.bytes)
        status = ptxc_add_source(job, PTXC_SPEC, &spec);
    if (status == PTXC_OK)
        status = ptxc_add_source(job, PTXC_MODULE, &source);
    if (status == PTXC_OK)
        status = ptxc_compile(job);

    size_t size;
    const char *output = ptxc_output(job, &size);
    if (status == PTXC_OK && !expected)
        expected = memcpy(__real_malloc(size + 1), output, size + 1);
    CHECK(strcmp(output, status == PTXC_OK ? expected : "") == 0);
    CHECK((status == PTXC_OK) == !ptxc_get_diagnostic(job, 0));
    ptxc_destroy(job);
    return status;
}

static void succeed_and_fail(void)
{
    const char *half = (const char *)module.bytes + module.size / 2;
    const char *body = strstr(half, "\n  ");
    ptxc_source cut = module;
    cut.size = (size_t)((body ? body : half) - (const char *)module.bytes);
    CHECK(compile(module, "1") == PTXC_OK);
    CHECK(compile(cut, "1") == PTXC_BAD_INPUT);
}

static void *compile_repeatedly(void *unused)
{
    for (int turn = 0; turn < COMPILES_IN_A_THREAD; turn++)
        succeed_and_fail();
    return unused;
}

static void run_on_many_threads(void *(*run)(void *))
{
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++)
        CHECK(pthread_create(&threads[index], NULL, run, NULL) == 0);
    for (int index = 0; index < THREADS; index++)
        pthread_join(threads[index], NULL);
}

static void *compile_twice(void *unused)
{
    CHECK(compile(module, "1") == PTXC_OK && compile(module, "2") == PTXC_OK);
    return unused;
}

/* The smaller ones fill up on the way. */
static void share_caches(void)
{
    for (size_t capacity = library.size; capacity < 2 * library.size; capacity += 64 << 10) {
        CHECK((cache = ptxc_create_cache(capacity)) != NULL);
        run_on_many_threads(compile_twice);
        ptxc_destroy_cache(cache);
    }
}

/* Copies of the library, with more and more padding, use up the cache's first region. */
static void fill_cache_without_memory(void)
{
    CHECK((cache = ptxc_create_cache(SIZE_MAX)) != NULL);
    is_mapping_doomed = true;
    for (size_t total = 0; total <= FIRST_REGION; total += library.size) {
        ((char *)library.bytes)[library.size++] = 0;
        CHECK(compile(module, "1") == PTXC_OK);
    }
    ptxc_destroy_cache(cache);
}

/* A compile may get round a failed allocation, but then its output has to be right. */
static void fail_each_allocation(const char *threads)
{
    doomed_allocation = 0;
    do {
        doomed_allocation++;
        allocations = 0;
        ptxc_status status = compile(module, threads);
        CHECK(status == PTXC_OK || (status == PTXC_NO_MEMORY && allocations >= doomed_allocation));
        CHECK(live_blocks == 0);
        CHECK(status == PTXC_NO_MEMORY || doomed_allocation > 1);
    } while (allocations >= doomed_allocation);
    doomed_allocation = 0;
}

/* A job seldom asks the system for more. So here it has only its first region, of which a blank
 * library takes more and more, and memory runs out at one step of the compile after another. */
static void run_out_at_each_step(const char *threads)
{
    static char blanks[FIRST_REGION];
    ballast.bytes = memset(blanks, ' ', sizeof blanks);
    is_mapping_doomed = true;
    long refusals = 0;
    for (ballast.size = LEAST_BALLAST; ballast.size < sizeof blanks; ballast.size += BALLAST_STEP) {
        ptxc_status status = compile(module, threads);
        CHECK((status == PTXC_OK || status == PTXC_NO_MEMORY) && live_blocks == 0);
        refusals += status == PTXC_NO_MEMORY;
    }
    CHECK(refusals > 2);
    ballast.size = 0;
    is_mapping_doomed = false;
}

int main(int count, char **words)
{
    CHECK(count >= 3);
    module = read_source(words[2]);
    bool is_for_cache = strcmp(words[1], "cache") == 0;
    if (count > 3)
        *(is_for_cache ? &library : &spec) = read_source(words[3]);
    CHECK(compile(module, "1") == PTXC_OK);

    if (strcmp(words[1], "threads") == 0) {
        run_on_many_threads(compile_repeatedly);
    } else if (is_for_cache) {
        share_caches();
        fill_cache_without_memory();
    } else if (strcmp(words[1], "memory") == 0) {
        fail_each_allocation("1");
        fail_each_allocation("3");
        run_out_at_each_step("1");
        run_out_at_each_step("3");
    } else {
        for (int turn = 0; turn < COMPILES_FOR_LEAKS; turn++)
            succeed_and_fail();
    }
    CHECK(live_blocks == 0);
    return 0;
}
