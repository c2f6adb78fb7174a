/* ptxc-launch: runs the jobs of a clang command, with ptxc in place of LLVM's optimiser and NVPTX
 * back end. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/input.h"
#include "cli/report.h"
#include "launch/device.h"
#include "launch/driver.h"
#include "launch/process.h"
#include "launch/scratch.h"

const char PROGRAM[] = "ptxc-launch";

static const char HELP[] =
    "usage: ptxc-launch [OPTION...] COMPILER [ARGUMENT...]\n"
    "\n"
    "Runs a clang command, and compiles its code for NVIDIA's GPUs with ptxc:\n"
    "\n"
    "  ptxc-launch clang++ -O3 app.cu --offload-arch=sm_90 -o app ...\n"
    "  cmake -DCMAKE_CUDA_COMPILER=clang++ -DCMAKE_CUDA_COMPILER_LAUNCHER=ptxc-launch ...\n"
    "\n"
    "An OPTION is --help, --version, or one of ptxc's as a single word, such as --spec=FILE.\n"
    "With clang's -v, each job is shown as it runs. See ptxc-launch(1).\n";

typedef struct {
    Words options; /* for ptxc */
    bool is_verbose;
} Launch;

static _Noreturn void print_and_exit(const char *text)
{
    if (fputs(text, stdout) < 0 || fflush(stdout) != 0)
        die_of_file("write", "<stdout>");
    exit(0);
}

/* Returns the words that are left: the compiler's command. */
static Words take_options(Launch *launch, int count, char **words)
{
    int index = 1;
    for (; index < count && words[index][0] == '-'; index++)
        words_add(&launch->options, words[index]);
    if (words_have(launch->options, "--help") || words_have(launch->options, "-h"))
        print_and_exit(HELP);
    if (words_have(launch->options, "--version"))
        print_and_exit(format_string("%s %s\n", PROGRAM, ptxc_version()));
    if (index >= count)
        die(EXIT_BAD_COMMAND, "no compiler is named; see 'ptxc-launch --help'");
    return (Words){.items = words + index, .count = (size_t)(count - index)};
}

static void announce(const Launch *launch, Words job)
{
    if (launch->is_verbose)
        report_text(words_quoted(job));
}

/* As clang does, so that a build tool takes no old or partial file for the job's result. */
static void remove_output(Words job)
{
    const char *path = words_value(job, "-o");
    struct stat status;
    path = path ? path : words_value(job, "--output-file");
    if (path && !is_standard_stream(path) && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        unlink(path);
}

/* A step that fails says why itself, unless it is killed. */
static int note_ending(Words step, int status)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPIPE && WTERMSIG(status) != SIGINT)
        report_error("%s was killed: %s", program_name(step), strsignal(WTERMSIG(status)));
    return status;
}

/* As clang does, it names a tool that fails, whose own message need not look like an error. */
static int run_step(const Launch *launch, Words step)
{
    announce(launch, step);
    int status = note_ending(step, run_program(step));
    if (WIFEXITED(status) && status != 0 && !words_suffix(step, "-cc1"))
        report_error("%s failed with exit status %d; -v shows its command", program_name(step),
                     WEXITSTATUS(status));
    return status;
}

static int run_job(const Launch *launch, Words job)
{
    if (!writes_ptx(job))
        return run_step(launch, job);
    DeviceJob device = split_device_job(job, launch->options);
    int status = run_step(launch, device.front_end);
    Words again = status == 0 ? job_for_coroutines(&device) : (Words){0};
    if (again.count > 0)
        status = run_step(launch, again);
    if (status != 0)
        return status;
    announce(launch, device.back_end);
    return note_ending(device.back_end, run_back_end(&device));
}

int main(int count, char **words)
{
    Launch launch = {0};
    Words command = take_options(&launch, count, words);
    if (!may_have_device_code(command))
        become(command);

    hold_signals();
    scratch_create();
    int status;
    Jobs jobs = list_jobs(command, &status);
    if (WIFSIGNALED(status)) /* the list may lack the jobs for the GPU */
        end_like(note_ending(command, status));
    check_is_clang(command, &jobs);
    if (jobs_any(&jobs, defers_ptx_to_linker))
        report_warning(
            "ptxc is not used: with link-time optimisation (-foffload-lto), LLVM compiles "
            "the device code");
    if (!jobs_any(&jobs, writes_ptx))
        become(command);

    launch.is_verbose = is_verbose(&jobs);
    act_as_driver(command, &jobs, status);
    for (size_t index = 0; index < jobs.count && status == 0; index++)
        if ((status = run_job(&launch, jobs.items[index])) != 0)
            remove_output(jobs.items[index]);
    end_like(status);
}
