/* Settles the target from the options and, where they are silent, from the module. */
#include "driver/compilation.h"

/* The module's version is a floor and no more: front ends write their own default there. */
static void raise_to_module_version(Target *target, uint32_t version)
{
    const Spec *spec = target->spec;
    EACH(index, spec->versions.count) {
        uint32_t known = SPEC_TABLE(spec, uint8_t, versions)[index];
        if (known <= version && known > target->version)
            target->version = target->needed_version = known;
    }
    target_settle(target);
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
    bool follows_module = options->gpu.length == 0 && spec_find_gpu(spec, module->gpu);
    target_start(target, spec, follows_module ? module->gpu : options->gpu, options->version,
                 failure);
    if (!target->is_version_pinned)
        raise_to_module_version(target, module->version);
    target->modes = options->modes;
    target->contraction = options->contraction;

    if (options->flush_f32 != AS_THE_IR_SAYS)
        module->reflects_flush = options->flush_f32 == FORCED_ON;
    if (options->precise_sqrt != AS_THE_IR_SAYS)
        module->reflects_precise_sqrt = options->precise_sqrt == FORCED_ON;
    if (options->precise_sqrt == FORCED_OFF)
        target->modes |= MODE_APPROXIMATE_SQRT;
}
