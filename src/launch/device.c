#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */

#include "launch/device.h"

#include <stdlib.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/spellings.h"
#include "launch/process.h"
#include "launch/scratch.h"

static const char WITHOUT_PASSES[] = "-disable-llvm-passes";

static bool is_for_nvptx(Words job)
{
    const char *triple = words_value(job, "-triple");
    return words_have(job, "-cc1") && triple && starts_with(triple, "nvptx");
}

/* An action that was given with -Xclang comes later than the driver's, and counts. */
bool writes_ptx(Words job)
{
    return is_for_nvptx(job) && words_have(job, "-S") && words_value(job, "-o") &&
           !words_have(job, "-emit-llvm") && !words_have(job, "-emit-llvm-bc");
}

bool defers_ptx_to_linker(Words job)
{
    return is_for_nvptx(job) && words_have(job, "-emit-llvm-bc") && words_suffix(job, "-flto");
}

static bool optimizes(Words job)
{
    const char *level = words_suffix(job, "-O");
    return level && strcmp(level, "0") != 0;
}

static bool has_reflection_option(Words job)
{
    size_t index = 0;
    for (const char *option; (option = words_next_value(job, "-mllvm", &index));)
        if (starts_with(option + strspn(option, "-"), "nvvm-reflect"))
            return true;
    return false;
}

/* At -O0 LLVM's passes only inline what is always_inline, which a program may need in order to
 * link. A plugin, such as one that differentiates, is part of what the program means. So are the
 * calls that instrument it, and its own answers to __nvvm_reflect. */
static bool needs_llvm_passes(Words job)
{
    return !optimizes(job) || words_suffix(job, "-fpass-plugin=") || words_have(job, "-load") ||
           words_have(job, "-finstrument-functions") || has_reflection_option(job);
}

/* PTX has no section to embed bitcode in. LLVM answers __nvvm_reflect even at -O0, and does not
 * know the user's `options` for ptxc, such as --ftz. */
static Words stop_at_bitcode(Words job, const char *bitcode, Words options)
{
    Words changed = {0};
    for (size_t index = 0; index < job.count; index++) {
        const char *word = job.items[index];
        if (index > 0 && strcmp(job.items[index - 1], "-o") == 0)
            word = bitcode;
        if (starts_with(word, "-fembed-bitcode="))
            continue;
        words_add(&changed, strcmp(word, "-S") == 0 ? "-emit-llvm-bc" : word);
    }
    if (options.count > 0 && !optimizes(job) && !has_reflection_option(job)) {
        words_add(&changed, "-mllvm");
        words_add(&changed, "-nvvm-reflect-enable=false");
    }
    if (!needs_llvm_passes(job))
        words_add(&changed, WITHOUT_PASSES);
    return changed;
}

/* Of the options for LLVM, those of its NVPTX back end; the others tune passes that do not run. */
static void add_llvm_options(Words *command, Words job)
{
    size_t index = 0;
    for (const char *option; (option = words_next_value(job, "-mllvm", &index));) {
        const char *name = option + strspn(option, "-");
        size_t length = strcspn(name, "=");
        if (!starts_with(name, "nvptx-"))
            continue;
        const Spelling *spelling = find_spelling(name, length);
        if (!spelling) {
            report_warning("ptxc has nothing like '-mllvm %s', and ignores it", option);
            continue;
        }
        words_add(command, option);
        const char *value = NULL;
        if (spelling->form == VALUE && !name[length] &&
            (value = words_next_value(job, "-mllvm", &index)))
            words_add(command, value);
    }
}

/* Only LLVM's back end adds these calls. */
static void warn_of_instrumentation(Words job)
{
    static const char *const OPTIONS[] = {"-finstrument-functions-after-inlining",
                                          "-finstrument-function-entry-bare"};
    for (size_t index = 0; index < sizeof OPTIONS / sizeof *OPTIONS; index++)
        if (words_have(job, OPTIONS[index]))
            report_warning("ptxc has nothing like '%s', and ignores it", OPTIONS[index]);
}

/* The driver gives ptxas -g, which wants DWARF, unless it has asked the job for no more than .loc
 * directives. */
static bool is_for_debugger(Words job)
{
    const char *kind = words_suffix(job, "-debug-info-kind=");
    return kind && strcmp(kind, "line-directives-only") != 0;
}

/* The IR itself carries fast-math, contraction, denormal modes and the kind of debug information.
 * The PTX version is pinned, as it is the newest that clang knows the toolkit's ptxas to take. */
static Words command_for_ptxc(Words job, const char *bitcode, Words options)
{
    Words command = {0};
    words_add(&command, "ptxc");
    words_add(&command, optimizes(job) ? "-O2" : "-O0");
    const char *gpu = words_value(job, "-target-cpu");
    if (gpu)
        words_add(&command, format_string("-mcpu=%s", gpu));
    size_t index = 0;
    for (const char *feature; (feature = words_next_value(job, "-target-feature", &index));)
        if (starts_with(feature, "+ptx"))
            words_add(&command, format_string("-mattr=%s", feature));
    if (is_for_debugger(job))
        words_add(&command, "--debug-target");
    add_llvm_options(&command, job);
    words_add(&command,
              words_have(job, "-fcolor-diagnostics") ? "--color=always" : "--color=never");
    words_add(&command, bitcode);
    words_add(&command, format_string("-o=%s", words_value(job, "-o")));
    words_add_all(&command, options.items, options.count);
    return command;
}

static const char *find_libdevice(Words job)
{
    size_t index = 0;
    for (const char *path; (path = words_next_value(job, "-mlink-builtin-bitcode", &index));)
        if (strstr(path, "/libdevice."))
            return path;
    return NULL;
}

DeviceJob split_device_job(Words job, Words options)
{
    const char *bitcode = scratch_path("device.bc");
    warn_of_instrumentation(job);
    return (DeviceJob){.front_end = stop_at_bitcode(job, bitcode, options),
                       .back_end = command_for_ptxc(job, bitcode, options),
                       .source = job.items[job.count - 1],
                       .libdevice = find_libdevice(job)};
}

Words job_for_coroutines(const DeviceJob *job)
{
    static const char SIGN[] = "llvm.coro.";
    Words first = job->front_end, again = {0};
    if (first.items[first.count - 1] != WITHOUT_PASSES)
        return again;
    ptxc_source bitcode = input_read(&(Input){.path = words_value(first, "-o")});
    if (memmem(bitcode.bytes, bitcode.size, SIGN, strlen(SIGN))) {
        words_add_all(&again, first.items, first.count - 1);
        words_add(&again, "-w"); /* its warnings have been shown */
    }
    return again;
}

/* clang has linked what the source calls of libdevice, but ptxc may call more, as for llvm.sin. */
static void compile(const void *context)
{
    const DeviceJob *device = context;
    if (device->libdevice && setenv("PTXC_LIBDEVICE", device->libdevice, 1) != 0)
        require_memory(NULL);
    ptxc_job *job = create_job();
    Command command = parse_command(job, (int)device->back_end.count, device->back_end.items);
    command.inputs.items[0].name = device->source;
    run_command(job, &command);
}

int run_back_end(const DeviceJob *job)
{
    return run_function(compile, job);
}
