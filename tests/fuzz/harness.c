#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void compile_or_refuse(ptxc_source module, const Companion *companion, const char *const *options)
{
    ptxc_job *job = ptxc_create();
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
