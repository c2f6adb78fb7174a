#include "launch/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/report.h"
#include "launch/scratch.h"

extern char **environ;

/* As in a shell. */
enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_OF_SIGNALS = 128 };

/* Signals are blocked and then waited for, so no handler races with the start of a child. */
static sigset_t held;
static sigset_t outer_mask;
static bool is_holding;

void hold_signals(void)
{
    static const int ENDINGS[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    sigemptyset(&held);
    for (size_t index = 0; index < sizeof ENDINGS / sizeof *ENDINGS; index++) {
        struct sigaction inherited;
        if (sigaction(ENDINGS[index], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaddset(&held, ENDINGS[index]);
    }
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, no child's status is kept */
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &held, &outer_mask);
    is_holding = true;
}

/* A signal that came while no child ran takes effect here. */
static void leave(void)
{
    scratch_remove();
    if (is_holding)
        sigprocmask(SIG_SETMASK, &outer_mask, NULL);
}

static _Noreturn void end_by_signal(int number)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* the child's core is the one to keep */
    leave();
    signal(number, SIG_DFL);
    raise(number);
    exit(EXIT_OF_SIGNALS + number);
}

void end_like(int status)
{
    if (WIFSIGNALED(status))
        end_by_signal(WTERMSIG(status));
    leave();
    exit(WEXITSTATUS(status));
}

static int wait_for(pid_t child)
{
    int status = 0, interruption = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number;
        if (sigwait(&held, &number) == 0 && number != SIGCHLD)
            kill(child, interruption = number);
    }
    if (interruption)
        end_by_signal(interruption);
    return status;
}

static _Noreturn void die_of_program(Words command, int error)
{
    die(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run '%.1024s': %s",
        command.items[0], strerror(error));
}

/* clang lists every argument of a job that it would itself run with a response file. */
static Words with_response_file(Words command)
{
    const char *text = words_quoted((Words){command.items + 1, command.count - 1, 0});
    Output file = {.path = scratch_path("arguments"), .bytes = text, .size = strlen(text)};
    write_outputs(&file, 1, &(Inputs){0});
    Words shortened = {0};
    words_add(&shortened, command.items[0]);
    words_add(&shortened, format_string("@%s", file.path));
    return shortened;
}

static int spawn_and_wait(Words command, const posix_spawn_file_actions_t *files)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &outer_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    const char *program = command.items[0];
    int error = posix_spawnp(&child, program, files, &attributes, command.items, environ);
    if (error == E2BIG)
        error = posix_spawnp(&child, program, files, &attributes, with_response_file(command).items,
                             environ);
    if (error)
        die_of_program(command, error);
    posix_spawnattr_destroy(&attributes);
    return wait_for(child);
}

int run_program(Words command)
{
    return spawn_and_wait(command, NULL);
}

int run_program_into(Words command, const char *path)
{
    posix_spawn_file_actions_t files;
    if (posix_spawn_file_actions_init(&files) ||
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, path, O_WRONLY | O_CREAT | O_TRUNC,
                                         0600) ||
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO))
        require_memory(NULL);
    int status = spawn_and_wait(command, &files);
    posix_spawn_file_actions_destroy(&files);
    return status;
}

int run_function(void (*function)(const void *context), const void *context)
{
    pid_t child = fork();
    if (child < 0)
        die(EXIT_CANNOT_RUN, "cannot start a process: %s", strerror(errno));
    if (child > 0)
        return wait_for(child);
    sigprocmask(SIG_SETMASK, &outer_mask, NULL);
    function(context);
    exit(0);
}

void become(Words command)
{
    leave();
    execvp(command.items[0], command.items);
    die_of_program(command, errno);
}
