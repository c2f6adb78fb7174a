/* ptxrun: reads a module and its launches from standard input, and writes their outcomes to
 * standard output. tests/execution/machine.py is the other end.
 *
 * A number is 8 bytes, little-endian. `bytes` is a number and that many bytes; `x*` is a number
 * and that many x.
 *
 *     request:  bytes(PTX) seed step_limit launch*
 *     launch:   bytes(kernel) grid[3] block[3] shared_bytes interleaves argument*
 *     argument: bytes(value; empty for a bare address) (offset bytes(buffer))*
 *     outcome:  FINISHED bytes(printed) instructions bytes(buffer)*
 *             | (FAULT | UNSUPPORTED) bytes(message)
 */
#include "machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the interpreter copies values to and from memory as a little-endian host has them"
#endif

static _Noreturn void reject_request(void)
{
    fputs("ptxrun: the request is malformed; run it through tests/execution/machine.py\n", stderr);
    _Exit(2);
}

static uint64_t read_number(void)
{
    uint64_t number;
    if (fread(&number, sizeof number, 1, stdin) != 1)
        reject_request();
    return number;
}

/* The bytes are followed by a zero. */
static void *read_bytes(Pool *pool, uint64_t *size)
{
    *size = read_number();
    if (*size > INT32_MAX)
        reject_request();
    void *bytes = pool_allocate(pool, *size + 1);
    if (fread(bytes, 1, *size, stdin) != *size)
        reject_request();
    return bytes;
}

static Argument read_argument(Pool *pool)
{
    Argument argument = {0};
    argument.bytes = read_bytes(pool, &argument.size);
    for (uint64_t count = read_number(); count; count--) {
        Pointer pointer = {.offset = read_number()};
        pointer.bytes = read_bytes(pool, &pointer.size);
        APPEND(pool, argument.pointers, pointer);
    }
    return argument;
}

static Launch read_launch(Pool *pool)
{
    uint64_t length;
    Launch launch = {.kernel = text_of(read_bytes(pool, &length))};
    for (int axis = 0; axis < 3; axis++)
        launch.grid[axis] = read_number();
    for (int axis = 0; axis < 3; axis++)
        launch.block[axis] = read_number();
    launch.shared_bytes = read_number();
    launch.interleaves = read_number();
    for (uint64_t count = read_number(); count; count--)
        APPEND(pool, launch.arguments, read_argument(pool));
    return launch;
}

static void write_number(uint64_t number)
{
    fwrite(&number, sizeof number, 1, stdout);
}

static void write_bytes(const void *bytes, uint64_t size)
{
    write_number(size);
    if (size)
        fwrite(bytes, 1, size, stdout);
}

static void write_result(const Machine *machine)
{
    write_number(FINISHED);
    write_bytes(machine->printed.items, machine->printed.count);
    write_number(machine->steps);
    const Launch *launch = machine->launch;
    uint64_t buffer_count = 0;
    for (size_t i = 0; i < launch->arguments.count; i++)
        buffer_count += launch->arguments.items[i].pointers.count;
    write_number(buffer_count);
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.items[i];
        for (size_t j = 0; j < argument->pointers.count; j++)
            write_bytes(argument->pointers.items[j].bytes, argument->pointers.items[j].size);
    }
}

static Text source_line(const char *source, uint32_t line)
{
    for (const char *newline; line > 1 && (newline = strchr(source, '\n')); line--)
        source = newline + 1;
    source += strspn(source, " \t");
    return (Text){source, smaller(strcspn(source, "\n"), 200)};
}

static void write_failure(const Failure *failure, const char *source)
{
    char text[2 * sizeof failure->message];
    if (failure->line) {
        Text line = source_line(source, failure->line);
        snprintf(text, sizeof text, "line %" PRIu32 ": %s\n    %.*s", failure->line,
                 failure->message, SPELL(line));
    } else {
        strcpy(text, failure->message);
    }
    write_number(failure->outcome);
    write_bytes(text, strlen(text));
}

typedef struct Request {
    Pool pool;
    const char *source;
    uint64_t seed;
    Module module;
} Request;

static void load_module(void *context)
{
    Request *request = context;
    read_module(&request->module, request->source, request->seed);
}

int main(void)
{
    Request request = {0};
    uint64_t length;
    request.source = read_bytes(&request.pool, &length);
    request.seed = read_number();
    uint64_t step_limit = read_number();
    Failure failure;
    bool is_loaded = attempt(load_module, &request, &failure);
    for (uint64_t count = read_number(); count; count--) {
        Machine machine = {.module = &request.module, .memory = &request.module.memory};
        Launch launch = read_launch(&machine.pool);
        launch.step_limit = step_limit;
        machine.launch = &launch;
        if (is_loaded && run_launch(&machine, &failure))
            write_result(&machine);
        else
            write_failure(&failure, request.source);
        pool_free(&machine.pool);
    }
    free_module(&request.module);
    pool_free(&request.pool);
    return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
