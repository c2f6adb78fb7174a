/* Prints the median microseconds of one whole compile, in process, through libNVVM's interface.
 * The stand-in adds one copy of the output to a call of libptxc, so one program times both.
 *
 * usage: latency LIBNVVM MODULE [LIBRARY] */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "nvvm/nvvm.h"

enum { FEWEST_RUNS = 3, MOST_RUNS = 2001, MICROSECONDS_ALLOWED = 500000 };

typedef nvvmResult Manage(nvvmProgram *);
typedef nvvmResult Add(nvvmProgram, const char *, size_t, const char *);
typedef nvvmResult Compile(nvvmProgram, int, const char **);

typedef struct {
    Manage *create;
    Add *add;
    Add *add_lazily;
    Compile *compile;
    Manage *destroy;
} Interface;

static Interface load(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        exit(EXIT_FAILURE);
    return (Interface){
        .create = (Manage *)dlsym(library, "nvvmCreateProgram"),
        .add = (Add *)dlsym(library, "nvvmAddModuleToProgram"),
        .add_lazily = (Add *)dlsym(library, "nvvmLazyAddModuleToProgram"),
        .compile = (Compile *)dlsym(library, "nvvmCompileProgram"),
        .destroy = (Manage *)dlsym(library, "nvvmDestroyProgram"),
    };
}

static ptxc_source read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        exit(EXIT_FAILURE);
    size_t size = (size_t)ftell(file);
    char *bytes = calloc(size + 1, 1);
    rewind(file);
    if (!bytes || fread(bytes, 1, size, file) != size)
        exit(EXIT_FAILURE);
    fclose(file);
    return (ptxc_source){.name = path, .bytes = bytes, .size = size};
}

static void compile(const Interface *nvvm, ptxc_source module, ptxc_source library)
{
    nvvmProgram program;
    if (nvvm->create(&program) || nvvm->add(program, module.bytes, module.size, module.name) ||
        (library.size && nvvm->add_lazily(program, library.bytes, library.size, library.name)) ||
        nvvm->compile(program, 1, (const char *[]){"-arch=compute_80"}) || nvvm->destroy(&program))
        exit(EXIT_FAILURE);
}

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **words)
{
    if (count < 3)
        return EXIT_FAILURE;
    Interface nvvm = load(words[1]);
    ptxc_source module = read_file(words[2]);
    ptxc_source library = count > 3 ? read_file(words[3]) : (ptxc_source){0};

    double times[MOST_RUNS];
    size_t runs = 0;
    double deadline = microseconds() + MICROSECONDS_ALLOWED;
    while (runs < FEWEST_RUNS || (runs < MOST_RUNS && microseconds() < deadline)) {
        double start = microseconds();
        compile(&nvvm, module, library);
        times[runs++] = microseconds() - start;
    }
    qsort(times, runs, sizeof *times, compare);
    printf("%.1f\n", times[runs / 2]);
    return EXIT_SUCCESS;
}
