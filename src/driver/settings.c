/* Chooses the target from the options and, where they are silent, from the module. */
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

/* As in nvcc, a kernel's own bound on its registers or threads comes first. */
static void limit_registers(Module *module, uint32_t count)
{
    EACH(id, module->symbols.count) {
        Symbol *symbol = &module->symbols.items[id];
        if (symbol->kind != SYMBOL_FUNCTION || !symbol->is_defined || !symbol_is_kernel(symbol))
            continue;
        if (!symbol->function.bounds)
            symbol->function.bounds = NEW(module->arena, LaunchBounds, 1);
        LaunchBounds *bounds = symbol->function.bounds;
        if (!bounds->max_registers && !bounds->max_threads[0] && !bounds->required_threads[0])
            bounds->max_registers = count;
    }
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
    target->table_density = options->table_density;

    module->is_for_debugger = module->has_debug_units && (options->debugger == AS_THE_IR_SAYS
                                                              ? options->skips_optimization
                                                              : options->debugger == FORCED_ON);
    if (options->max_registers)
        limit_registers(module, options->max_registers);
    if (options->flush_f32 != AS_THE_IR_SAYS)
        module->reflects_flush = options->flush_f32 == FORCED_ON;
    if (options->precise_sqrt != AS_THE_IR_SAYS)
        module->reflects_precise_sqrt = options->precise_sqrt == FORCED_ON;
    if (options->precise_sqrt == FORCED_OFF)
        target->modes |= MODE_APPROXIMATE_SQRT;
}

void force_precision(Body *body, const CompileOptions *options)
{
    bool divides = options->forces_precise_divide, roots = options->precise_sqrt == FORCED_ON;
    EACH(value, divides || roots ? body->instructions.count : 0) {
        Instruction *instruction = &body->instructions.items[value];
        Opcode opcode = instruction->opcode;
        if (((opcode == OP_FDIV && divides) || (opcode == OP_SQRT && roots)) &&
            type_element(instruction->type) == TYPE_F32)
            instruction->flags &= ~ALLOW_APPROXIMATE;
    }
}
