/* The walk over the source body: phis, instructions and terminators. */
#include "legalize/legalizer.h"

static Type phi_type(const Legalizer *pass, Value old)
{
    return type_without_pointers(pass->types, pass->rebuild.old->instructions.items[old].type);
}

static void split_phis(Legalizer *pass, BlockId block)
{
    Rebuild *rebuild = &pass->rebuild;
    const Block *old = block_at(rebuild->old, block);
    if (old->phi_count == 0)
        return;
    /* No OP_PARTS may come between phis, so all the registers are made first. */
    Value end = old->first + old->phi_count;
    Indices registers = {0};
    bool has_parts = false;
    for (Value phi = old->first; phi < end; phi++) {
        if (rebuild->uses[phi] == 0)
            continue;
        Type type = phi_type(pass, phi);
        if (is_legal(pass, type)) {
            rebuild->values[phi] = rebuild_phi(rebuild, type);
            continue;
        }
        uint32_t index = registers.count;
        for (add_register_types(pass, &registers, type); index < registers.count; index++)
            registers.items[index] = rebuild_phi(rebuild, registers.items[index]);
        has_parts = true;
    }
    uint32_t taken = 0;
    for (Value phi = old->first; has_parts && phi < end; phi++)
        if (rebuild->uses[phi] != 0 && rebuild->values[phi] == NO_VALUE)
            rebuild->values[phi] = take_registers(pass, phi_type(pass, phi), &registers, &taken);
}

static void carry_registers(Rebuild *rebuild, const Edge *edge)
{
    Legalizer *pass = (Legalizer *)rebuild;
    Values arguments = edge_arguments(rebuild->old, edge);
    BlockId block = pass->builder->block;
    const uint32_t *uses = rebuild->uses + block_at(rebuild->old, edge->target)->first;
    EACH(index, arguments.count) {
        if (uses[index] == 0)
            continue;
        Value argument = source_value(pass, arguments.items[index]);
        if (is_register(pass, argument))
            PUSH(pass->scratch, rebuild->arguments, argument);
        else
            add_registers(pass, &rebuild->arguments, argument);
    }
    if (pass->builder->block != block)
        FAIL(pass,
             "a constant expression in a phi needs a loop to compute; make it an instruction");
}

static void translate_block(Legalizer *pass)
{
    Rebuild *rebuild = &pass->rebuild;
    const Instruction *source = &rebuild->old->instructions.items[rebuild->next];
    for (size_t value = rebuild->next, last = rebuild->last; value < last; value++, source++) {
        if (rebuild->uses[value] == 0)
            continue;
        rebuild->builder.location = source->location;
        rebuild->values[value] = translate(pass, source);
    }
    rebuild->builder.location = source->location;
    rebuild->exits[rebuild->block] = rebuild->builder.block;
}

static void end_block(Legalizer *pass, BlockId block)
{
    Rebuild *rebuild = &pass->rebuild;
    const Instruction *terminator = block_terminator(rebuild->old, block);
    Value operand = source_value(pass, terminator->a);
    if (terminator->opcode == OP_RETURN && operand != NO_VALUE) {
        if (pass->options.keeps_interfaces) {
            operand = to_interface(pass, operand, type_of(rebuild->old, terminator->a));
        } else {
            store_result(pass, operand);
            operand = NO_VALUE;
        }
    }
    if (terminator->opcode == OP_SWITCH && !rebuild_decided_edge(rebuild, block, operand))
        lower_switch(pass, block, operand);
    else
        rebuild_terminator_on(rebuild, block, operand);
}

void legalize_function(Function *function, Target *target, LegalizeOptions options)
{
    Legalizer pass = {
        .builder = &pass.rebuild.builder,
        .function = function,
        .body = &function->body,
        .types = function->types,
        .target = target,
        .scratch = function->scratch,
        .options = options,
        .parameter_align = MOST_ACCESS_ALIGN,
        .has_wide_multiply = target_is_legal(target, OP_UMUL_WIDE, target->widest_integer),
    };
    Rebuild *rebuild = &pass.rebuild;
    bool has_tables = function->module->has_address_tables;
    if (has_tables)
        retype_table_pointers(function, target);
    rebuild_start(rebuild, function);
    rebuild->carry = carry_registers;
    start_holders(&pass);
    pass.translations = NEW(pass.scratch, Value, pass.body->constants->values.count);
    EACH_BLOCK(block, rebuild->old) {
        if (!rebuild_enter(rebuild, block))
            continue;
        pass.is_in_prologue = block == ENTRY_BLOCK || (pass.is_in_prologue && rebuild->is_resumed);
        split_phis(&pass, block);
        if (has_tables && block == ENTRY_BLOCK)
            fill_address_tables(&pass);
        translate_block(&pass);
        end_block(&pass, block);
    }
    rebuild_finish(rebuild);
}
