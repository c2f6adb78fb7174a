#include "launch/jobs.h"

#include <stdlib.h>

#include "cli/input.h"
#include "cli/report.h"

/* A job is a run of words, each a space and then a string in double quotes, in which a backslash
 * escapes the next byte. A word may hold a line break. */

/* Past the closing quote, or NULL if no word starts here. */
static const char *skip_word(const char *at)
{
    if (!starts_with(at, " \""))
        return NULL;
    for (at += 2; *at != '"'; at++) {
        at += *at == '\\';
        if (!*at)
            return NULL;
    }
    return at + 1;
}

static bool is_job(const char *line)
{
    const char *at = skip_word(line);
    while (at && *at != '\n')
        at = skip_word(at);
    return at;
}

/* Unquotes the word in place, and returns what follows it. */
static char *take_word(char *at, Words *job)
{
    char *end = at;
    words_add(job, end);
    for (at += 2; *at != '"'; *end++ = *at++)
        at += *at == '\\';
    *end = '\0';
    return at + 1;
}

static char *take_job(char *line, Jobs *jobs)
{
    Words job = {0};
    while (*line != '\n')
        line = take_word(line, &job);
    if (jobs->count == jobs->capacity) {
        jobs->capacity = jobs->capacity * 2 + 8;
        jobs->items = require_memory(realloc(jobs->items, jobs->capacity * sizeof job));
    }
    jobs->items[jobs->count++] = job;
    return line + 1;
}

static char *take_remark(char *line, Jobs *jobs)
{
    words_add(&jobs->remarks, line);
    char *end = line + strcspn(line, "\n");
    if (*end)
        *end++ = '\0';
    return end;
}

Jobs parse_jobs(char *text)
{
    Jobs jobs = {0};
    while (*text)
        text = is_job(text) ? take_job(text, &jobs) : take_remark(text, &jobs);
    return jobs;
}

bool jobs_any(const Jobs *jobs, bool (*test)(Words job))
{
    for (size_t index = 0; index < jobs->count; index++)
        if (test(jobs->items[index]))
            return true;
    return false;
}

Severity severity_of(const char *remark)
{
    const char *at = strstr(remark, ": ");
    if (!at)
        return NO_DIAGNOSTIC;
    for (at += 2; *at == '\033'; at += *at == 'm')
        at += strcspn(at, "m");
    if (starts_with(at, "error: ") || starts_with(at, "fatal error: "))
        return DIAGNOSTIC_ERROR;
    if (starts_with(at, "warning: ") || starts_with(at, "note: ") || starts_with(at, "remark: "))
        return DIAGNOSTIC_OTHER;
    return NO_DIAGNOSTIC;
}
