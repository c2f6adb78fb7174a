/* The time, from the code that the kernel maps into each process. --time asks a dozen times for
 * each function, and system calls would show in its figures. */
#include <elf.h>
#include <string.h>
#include <time.h>

#include "cli/bare/kernel.h"

typedef int Clock(clockid_t kind, struct timespec *now);

static int ask_kernel(clockid_t kind, struct timespec *now)
{
    return (int)KERNEL(clock_gettime, kind, now);
}

static Clock *find_clock(void)
{
    const char *image = (const char *)kernel_fact(AT_SYSINFO_EHDR);
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    for (int index = 0; image && index < header->e_shnum; index++) {
        const Elf64_Shdr *sections = (const Elf64_Shdr *)(image + header->e_shoff);
        const Elf64_Shdr *table = &sections[index];
        if (table->sh_type != SHT_DYNSYM)
            continue;
        const char *names = image + sections[table->sh_link].sh_offset;
        const Elf64_Sym *symbol = (const Elf64_Sym *)(image + table->sh_offset);
        for (size_t left = table->sh_size / sizeof *symbol; left > 0; left--, symbol++)
            if (strcmp(names + symbol->st_name, "__vdso_clock_gettime") == 0)
                return (Clock *)((uintptr_t)image + table->sh_offset - table->sh_addr +
                                 symbol->st_value);
    }
    return ask_kernel;
}

int timespec_get(struct timespec *now, int base)
{
    static Clock *_Atomic read_clock;
    if (!read_clock)
        read_clock = find_clock();
    return read_clock(CLOCK_REALTIME, now) == 0 ? base : 0;
}
