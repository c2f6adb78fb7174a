/* Settles the target from the options and, where they are silent, from the module. */
#include "driver/compilation.h"

/* Empty for the spec's default. Code for any other GPU than the one that the module names might
 * not run there, so only the user may choose it. */
static String choose_gpu(const Module *module, const CompileOptions *options)
{
    if (options->gpu.length)
        return options->gpu;
    if (module->unknown_gpu.length)
        fail(module->arena->failure, module->unknown_gpu_position,
             "\"target-cpu\" names the unknown GPU '%.*s'; choose a GPU with the option --arch",
             SHOW(module->unknown_gpu));
    return spec_find_gpu(options->spec, module->gpu) ? module->gpu : (String){0};
}

void settle_target(Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    const Spec *spec = options->spec;
    Module *module = &compilation->module;
    Target *target = &compilation->target;
    Failure *failure = compilation->arena->failure;
    if (options->output == OUTPUT_PTX && !spec->writes_ptx)
        fail_option(failure, "ptxc writes no assembly for %s; use --emit ir",
                    spec_text(spec, spec->name));
    target_start(target, spec, choose_gpu(module, options), options->version, failure);
    /* The module's version is a floor and no more: front ends write their own default there. */
    if (!target->is_version_pinned)
        target_raise_to(target, module->version);
    target->modes = options->modes;
    target->contraction = options->contraction;

    if (options->flush_f32 != AS_THE_IR_SAYS)
        module->reflects_flush = options->flush_f32 == FORCED_ON;
    if (options->precise_sqrt != AS_THE_IR_SAYS)
        module->reflects_precise_sqrt = options->precise_sqrt == FORCED_ON;
    if (options->precise_sqrt == FORCED_OFF)
        target->modes |= MODE_APPROXIMATE_SQRT;
}
