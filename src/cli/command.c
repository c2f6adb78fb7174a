#include "cli/command.h"

#include "cli/dependencies.h"
#include "cli/help.h"
#include "cli/libdevice.h"
#include "cli/output.h"
#include "cli/report.h"

static int supply_libdevice(void *context, ptxc_source *found)
{
    Inputs *inputs = context;
    const char *path = locate_libdevice();
    if (!path)
        return 0;
    Input *input = &inputs->items[inputs->count++];
    *input = (Input){.path = path, .role = PTXC_LIBRARY};
    *found = input_read(input);
    return 1;
}

static void add_sources(ptxc_job *job, Command *command)
{
    for (size_t index = 0; index < command->inputs.count; index++) {
        Input *input = &command->inputs.items[index];
        if (command->task == EXPLAIN && input->role != PTXC_SPEC)
            continue;
        ptxc_source source = input_read(input);
        require_success(job, ptxc_add_source(job, input->role, &source));
    }
    ptxc_set_libdevice_finder(job, supply_libdevice, &command->inputs);
}

static Output text_output(const char *path, const char *text)
{
    return (Output){.path = path, .bytes = text, .size = strlen(text)};
}

static Output run(ptxc_job *job, Command *command)
{
    if (command->task == PRINT_HELP)
        return text_output("-", HELP);
    if (command->task == PRINT_VERSION)
        return text_output("-", format_string("ptxc %s\n", ptxc_version()));

    add_sources(job, command);
    if (command->task == EXPLAIN)
        require_success(job, ptxc_explain(job, command->operation, command->type));
    else if (command->task == PRINT_SPEC)
        require_success(job, ptxc_print_spec(job));
    else
        require_success(job, ptxc_compile(job));
    report_text(ptxc_times(job));

    Output output = {.path = command->task == CHECK ? "-" : command->output};
    output.bytes = ptxc_output(job, &output.size);
    return output;
}

ptxc_job *create_job(void)
{
    ptxc_job *job = require_memory(ptxc_create());
    require_success(job, ptxc_set_option(job, "huge-pages", "true"));
    return job;
}

void run_command(ptxc_job *job, Command *command)
{
    Output outputs[MOST_OUTPUTS] = {run(job, command)};
    size_t output_count = 1;
    if (command->dependency_file)
        outputs[output_count++] = text_output(
            command->dependency_file, dependency_rule(command->dependency_target, &command->inputs,
                                                      command->has_phony_rules));
    write_outputs(outputs, output_count, &command->inputs);
}

#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT(bugprone-reserved-identifier) */
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
/* The command leaves its memory to the system. The library's own tests look for leaks. */
int __lsan_is_turned_off(void)
{
    return 1;
}
#endif
