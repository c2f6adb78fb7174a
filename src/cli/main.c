/* The ptxc command. */
#include "cli/command.h"
#include "cli/report.h"

const char PROGRAM[] = "ptxc";

int main(int count, char **words)
{
    report_signals();
    ptxc_job *job = create_job();
    Command command = parse_command(job, count, words);
    run_command(job, &command);
    return 0;
}
