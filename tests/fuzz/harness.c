#include "harness.h"

#include <sanitizer/asan_interface.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ASan maps and unmaps each large block, and for the first region of a job that takes longer than
 * the job does. So the linker sends malloc and free here, where one such block is used again. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void __real_free(void *block), __wrap_free(void *block);

static _Thread_local struct {
    void *start;
    size_t size;
    bool is_wanted, is_free;
} spare;

void *__wrap_malloc(size_t size)
{
    if (spare.is_wanted && spare.is_free && size == spare.size) {
        spare.is_free = false;
        ASAN_UNPOISON_MEMORY_REGION(spare.start, size);
        return spare.start;
    }
    void *block = __real_malloc(size);
    if (spare.is_wanted && !spare.start)
        spare.start = block, spare.size = size;
    return block;
}

void __wrap_free(void *block)
{
    if (block && block == spare.start)
        spare.is_free = true;
    else
        __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

void compile_or_refuse(ptxc_source module, const Companion *companion, const char *const *options)
{
    spare.is_wanted = true;
    ptxc_job *job = ptxc_create();
    spare.is_wanted = false;
    for (; *options; options += 2)
        if (ptxc_set_option(job, options[0], options[1]) != PTXC_OK)
            abort();
    if (companion)
        ptxc_add_source(job, companion->role, &companion->source);
    ptxc_add_source(job, PTXC_MODULE, &module);
    if (ptxc_compile(job) != PTXC_OK) {
        const ptxc_diagnostic *error = ptxc_get_diagnostic(job, 0);
        if (!*error->message || strncmp(error->message, "internal", strlen("internal")) == 0) {
            fputs(error->text, stderr);
            abort();
        }
    }
    ptxc_destroy(job);
}
