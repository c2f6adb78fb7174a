#include "launch/driver.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/input.h"
#include "cli/report.h"
#include "launch/process.h"
#include "launch/scratch.h"

/* "cuda" in a path is only where the toolkit is. */
static bool hints_at_gpu(const char *word)
{
    static const char *const SIGNS[] = {".cu", "nvptx", "offload", "openmp", "--config"};
    for (size_t index = 0; index < sizeof SIGNS / sizeof *SIGNS; index++)
        if (strstr(word, SIGNS[index]))
            return true;
    return *word == '@' || (strstr(word, "cuda") && !strchr(word, '/'));
}

/* Starting clang takes as long as compiling a small file, so it is not asked in vain. A program of
 * another name may be a script that adds options. */
bool may_have_device_code(Words command)
{
    if (words_have(command, "-###") || words_have(command, "-fdriver-only"))
        return false;
    return words_any(command, hints_at_gpu) || !starts_with(program_name(command), "clang") ||
           getenv("CCC_OVERRIDE_OPTIONS");
}

/* The option goes in front of the command's own, where none can take it for its value, and behind
 * the compiler's name, which may follow another launcher's. */
static Words with_option(Words command, const char *option)
{
    size_t names = 1;
    while (names < command.count && !strchr("-@", command.items[names][0]))
        names++;
    Words longer = {0};
    words_add_all(&longer, command.items, names);
    words_add(&longer, option);
    words_add_all(&longer, command.items + names, command.count - names);
    return longer;
}

Jobs list_jobs(Words command, int *status)
{
    /* The driver chooses colour for its jobs by its own standard error, which is a file here. */
    if (uses_color())
        command = with_option(command, "-fdiagnostics-color=always");
    Input listing = {.path = scratch_path("jobs")};
    /* The compiler may be ccache, which would replay a list that names another run's files. */
    bool was_caching = !getenv("CCACHE_DISABLE");
    if (setenv("CCACHE_DISABLE", "1", 0) != 0)
        require_memory(NULL);
    *status = run_program_into(with_option(command, "-###"), listing.path);
    if (was_caching)
        unsetenv("CCACHE_DISABLE");
    return parse_jobs(format_string("%s", (const char *)input_read(&listing).bytes));
}

static bool is_cuda_source(const char *word)
{
    const char *extension = strrchr(word, '.');
    return extension && strcmp(extension, ".cu") == 0;
}

static bool is_clangs_banner(const char *remark)
{
    return strstr(remark, "clang version");
}

void check_is_clang(Words command, const Jobs *jobs)
{
    bool is_clang = jobs->count > 0 || words_any(jobs->remarks, is_clangs_banner);
    if (!is_clang && (strstr(program_name(command), "nvcc") || words_any(command, is_cuda_source)))
        report_warning("ptxc is not used: it takes its IR from clang, and '%s' is another compiler",
                       program_name(command));
}

static bool is_verbose_compile(Words job)
{
    return words_have(job, "-cc1") && words_have(job, "-v");
}

bool is_verbose(const Jobs *jobs)
{
    return jobs_any(jobs, is_verbose_compile);
}

void act_as_driver(Words command, const Jobs *jobs, int status)
{
    bool shows_all = is_verbose(jobs), has_error = false;
    for (size_t index = 0; index < jobs->remarks.count; index++) {
        Severity severity = severity_of(jobs->remarks.items[index]);
        has_error |= severity == DIAGNOSTIC_ERROR;
        if (shows_all || severity != NO_DIAGNOSTIC)
            report_text(format_string("%s\n", jobs->remarks.items[index]));
    }
    if (status != 0)
        end_like(status);
    if (has_error) /* with -###, an old clang such as 14 ends well even so */
        exit(EXIT_BAD_INPUT);

    if (words_suffix(command, "-MJ") &&
        run_program_into(with_option(command, "-fdriver-only"), "/dev/null") != 0)
        report_warning("this clang cannot write the file of -MJ without running its jobs");

    const char *folder = words_value(jobs->items[0], "-working-directory");
    if (folder && chdir(folder) != 0)
        die_of_file("work in", folder);
}
