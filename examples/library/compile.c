/* Compiles a kernel from memory, as a JIT would.
 *
 *     cc compile.c $(pkg-config --cflags --libs ptxc) && ./a.out sm_90
 */
#include <ptxc.h>
#include <stdio.h>

static const char MODULE[] = "define ptx_kernel void @answer(ptr %result) {\n"
                             "  store i32 42, ptr %result\n"
                             "  ret void\n"
                             "}\n";

int main(int count, char **words)
{
    ptxc_job *job = ptxc_create();
    if (!job)
        return 1;

    ptxc_source source = {.name = "answer.ll", .bytes = MODULE, .size = sizeof MODULE - 1};
    ptxc_status status = ptxc_set_option(job, "arch", count > 1 ? words[1] : "sm_80");
    if (status == PTXC_OK)
        status = ptxc_add_source(job, PTXC_MODULE, &source);
    if (status == PTXC_OK)
        status = ptxc_compile(job);

    if (status == PTXC_OK)
        fputs(ptxc_output(job, NULL), stdout);
    else
        fputs(ptxc_get_diagnostic(job, 0)->text, stderr);
    ptxc_destroy(job);
    return status != PTXC_OK;
}
