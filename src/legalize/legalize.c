/* The walk over the source body: phis, instructions and terminators. */
#include "legalize/legalizer.h"
#include "legalize/table_pointers.h"

static Type phi_type(const Legalizer *pass, Value old)
{
    return type_without_pointers(pass->types, pass->rewriter.old->instructions.items[old].type);
}

static void split_phis(Legalizer *pass, BlockId block)
{
    Rewriter *rewriter = &pass->rewriter;
    const Block *old = block_at(rewriter->old, block);
    if (old->phi_count == 0)
        return;
    /* No OP_PARTS may come between phis, so all the registers are made first. */
    Value end = old->first + old->phi_count;
    Indices registers = {0};
    bool has_parts = false;
    for (Value phi = old->first; phi < end; phi++) {
        if (rewriter->uses[phi] == 0)
            continue;
        Type type = phi_type(pass, phi);
        if (is_legal(pass, type)) {
            rewriter_map(rewriter, phi, rewriter_phi(rewriter, type));
            continue;
        }
        uint32_t index = registers.count;
        for (add_register_types(pass, &registers, type); index < registers.count; index++)
            registers.items[index] = rewriter_phi(rewriter, registers.items[index]);
        has_parts = true;
    }
    uint32_t taken = 0;
    for (Value phi = old->first; has_parts && phi < end; phi++)
        if (rewriter->uses[phi] != 0 && rewriter->values[phi] == NO_VALUE)
            rewriter_map(rewriter, phi,
                         take_registers(pass, phi_type(pass, phi), &registers, &taken));
    assert(taken == registers.count && "each new phi belongs to one old one");
}

static void carry_registers(Rewriter *rewriter, const Edge *edge)
{
    Legalizer *pass = (Legalizer *)rewriter;
    Values arguments = edge_arguments(rewriter->old, edge);
    BlockId block = pass->builder->block;
    const uint32_t *uses = rewriter->uses + block_at(rewriter->old, edge->target)->first;
    EACH(index, arguments.count) {
        if (uses[index] == 0)
            continue;
        Value argument = source_value(pass, arguments.items[index]);
        if (is_register(pass, argument))
            PUSH(pass->scratch, rewriter->arguments, argument);
        else
            add_registers(pass, &rewriter->arguments, argument);
    }
    if (pass->builder->block != block)
        FAIL(pass,
             "a constant expression in a phi needs a loop to compute; make it an instruction");
}

/* Up to the next binding, or else the terminator. */
static void translate_run(Legalizer *pass)
{
    Rewriter *rewriter = &pass->rewriter;
    const Instruction *source = &rewriter->old->instructions.items[rewriter->next];
    for (size_t value = rewriter->next, last = rewriter->stop; value < last; value++, source++) {
        if (rewriter->uses[value] == 0)
            continue;
        rewriter->builder.location = source->location;
        rewriter_map(rewriter, (Value)value, translate(pass, source));
    }
    rewriter->builder.location = source->location;
}

static void translate_block(Legalizer *pass)
{
    Rewriter *rewriter = &pass->rewriter;
    for (;;) {
        translate_run(pass);
        if (!rewriter->bindings.count)
            return;
        rewriter->next = max_u32(rewriter->next, rewriter->stop);
        rewriter_carry_bindings(rewriter, rewriter->next);
    }
}

static void end_block(Legalizer *pass, BlockId block)
{
    Rewriter *rewriter = &pass->rewriter;
    const Instruction *terminator = block_terminator(rewriter->old, block);
    Value operand = source_value(pass, terminator->a);
    if (terminator->opcode == OP_RETURN && operand != NO_VALUE) {
        if (pass->options.keeps_interfaces) {
            operand = to_interface(pass, operand, type_of(rewriter->old, terminator->a));
        } else {
            store_result(pass, operand);
            operand = NO_VALUE;
        }
    }
    if (terminator->opcode == OP_SWITCH && !rewriter_decided_edge(rewriter, operand))
        lower_switch(pass, block, operand);
    else
        rewriter_terminator_on(rewriter, operand);
}

void legalize_function(Function *function, Analyses *analyses, LegalizeOptions options)
{
    Target *target = analyses->target;
    Legalizer pass = {
        .builder = &pass.rewriter.builder,
        .function = function,
        .body = &function->body,
        .types = function->types,
        .target = target,
        .scratch = function->scratch,
        .options = options,
        .parameter_align = MOST_ACCESS_ALIGN,
        .has_wide_multiply = target_is_legal(target, OP_UMUL_WIDE, target->widest_integer),
    };
    Rewriter *rewriter = &pass.rewriter;
    bool has_tables = function->module->has_address_tables;
    if (has_tables)
        retype_table_pointers(function, analyses);
    rewriter_start(rewriter, function, analyses);
    rewriter->carry = carry_registers;
    rewriter->lower_binding = lower_binding;
    find_promoted_types(&pass);
    plan_reciprocals(&pass);
    pass.translations = NEW(pass.scratch, Value, pass.body->constants->values.count);
    EACH_BLOCK(block, rewriter->old) {
        if (!rewriter_enter(rewriter, block))
            continue;
        pass.is_in_prologue = block == ENTRY_BLOCK || (pass.is_in_prologue && rewriter->is_joined);
        split_phis(&pass, block);
        if (has_tables && block == ENTRY_BLOCK)
            fill_address_tables(&pass);
        translate_block(&pass);
        if (pass.reciprocals)
            compute_reciprocals(&pass, block);
        end_block(&pass, block);
    }
    rewriter_finish(rewriter);
}
