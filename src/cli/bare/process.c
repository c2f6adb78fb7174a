/* The start and end of the process, its environment and its signals. */
#include <asm/prctl.h>
#include <elf.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/bare/kernel.h"

int main(int count, char **words);

static char **environment;

/* Code built with a stack protector, as libyaml often is, reads its canary from here. Nothing else
 * is local to a thread, so all threads share it. */
static struct {
    long unused[5];
    long canary;
} thread_block;

/* The kernel leaves the number of words, the words, the environment and then a list of facts. */
unsigned long kernel_fact(unsigned long kind)
{
    char **end = environment;
    while (*end)
        end++;
    for (const Elf64_auxv_t *fact = (Elf64_auxv_t *)(end + 1); fact->a_type != AT_NULL; fact++)
        if (fact->a_type == kind)
            return fact->a_un.a_val;
    return 0;
}

void start_program(long *stack)
{
    char **words = (char **)(stack + 1);
    environment = words + stack[0] + 1;
    memcpy(&thread_block.canary, (void *)kernel_fact(AT_RANDOM), sizeof thread_block.canary);
    KERNEL(arch_prctl, ARCH_SET_FS, &thread_block);
    exit(main((int)stack[0], words));
}

void _exit(int status)
{
    for (;;)
        KERNEL(exit_group, status);
}

void exit(int status)
{
    _exit(status);
}

char *getenv(const char *name)
{
    size_t length = strlen(name);
    for (char **entry = environment; *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

/* The kernel's set of signals is the first word of the C library's. */
typedef struct {
    void (*handler)(int);
    unsigned long flags;
    void (*resume)(void);
    unsigned long blocked;
} Action;

enum { HAS_RESUME = 0x04000000, SET_BYTES = sizeof(unsigned long) };

int sigaction(int number, const struct sigaction *action, struct sigaction *before)
{
    Action asked = {action->sa_handler, (unsigned)action->sa_flags | HAS_RESUME, kernel_resume, 0};
    Action old = {0};
    memcpy(&asked.blocked, &action->sa_mask, SET_BYTES);
    long result = KERNEL(rt_sigaction, number, &asked, &old, SET_BYTES);
    if (before) {
        *before = (struct sigaction){.sa_handler = old.handler, .sa_flags = (int)old.flags};
        memcpy(&before->sa_mask, &old.blocked, SET_BYTES);
    }
    return (int)with_errno(result);
}

int sigfillset(sigset_t *set)
{
    memset(set, 0xFF, SET_BYTES);
    return 0;
}

int sigprocmask(int how, const sigset_t *set, sigset_t *before)
{
    return (int)SYSTEM(rt_sigprocmask, how, set, before, SET_BYTES);
}

pid_t getpid(void)
{
    return (pid_t)KERNEL(getpid, 0);
}

int raise(int number)
{
    return (int)SYSTEM(tgkill, getpid(), KERNEL(gettid, 0), number);
}
