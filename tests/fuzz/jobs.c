/* Fuzzes the launcher's reader of clang's list of jobs. Each job must also survive being quoted and
 * read again. */
#include "launch/jobs.h"

#include <stdlib.h>
#include <string.h>

#include "cli/report.h"
#include "harness.h"

const char PROGRAM[] = "jobs";

static void free_jobs(Jobs jobs)
{
    for (size_t index = 0; index < jobs.count; index++)
        free(jobs.items[index].items);
    free(jobs.items);
    free(jobs.remarks.items);
}

static void check_round_trip(Words job)
{
    char *line = words_quoted(job);
    Jobs again = parse_jobs(line);
    if (again.count != 1 || again.remarks.count != 0 || again.items[0].count != job.count)
        abort();
    for (size_t index = 0; index < job.count; index++)
        if (strcmp(again.items[0].items[index], job.items[index]) != 0)
            abort();
    free_jobs(again);
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = require_memory(strndup((const char *)bytes, size));
    Jobs jobs = parse_jobs(text);
    for (size_t index = 0; index < jobs.count; index++)
        check_round_trip(jobs.items[index]);
    for (size_t index = 0; index < jobs.remarks.count; index++)
        severity_of(jobs.remarks.items[index]);
    free_jobs(jobs);
    free(text);
    return 0;
}
