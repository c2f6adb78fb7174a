/* Calls. Each has a scope of its own, which declares its slots. */
#include "emit/signature.h"
#include "emit/writer.h"

static Callee find_callee(const Writer *writer, const Statement *call)
{
    const Function *caller = writer->function;
    const Operand *operands = operands_for(writer, call);
    Callee callee = {.call = at(writer->body, operands[0]), .operand = operands[1]};
    callee.signature = &caller->calls.items[callee.call->c];
    if (!operand_is_immediate(callee.operand))
        return callee;
    const Instruction *address = at(writer->body, callee.operand);
    if (address->opcode == OP_ROUTINE) {
        callee.is_direct = true;
        return callee;
    }
    int64_t offset = (int64_t)constant_payload(address);
    SymbolId id = module_resolve(caller->module, address->c, &offset);
    const Symbol *symbol = module_symbol(caller->module, id);
    if (symbol->kind != SYMBOL_FUNCTION || offset != 0)
        return callee;
    callee.function = id;
    callee.is_direct =
        signatures_agree(caller->types, callee.signature, &symbol->function.signature);
    if (callee.is_direct)
        callee.signature = &symbol->function.signature;
    return callee;
}

static void declare_slot(Text *text, Slot slot, String stem, uint32_t number)
{
    if (!slot.size)
        return;
    text_add_char(text, '\t');
    write_slot_declaration(text, slot, stem, number);
    TEXT_ADD(text, ";\n");
}

char *write_call_start(Writer *writer, char *to)
{
    const Types *types = writer->function->types;
    const Statement *call = writer->statement;
    while (opcode_of(writer->body, *operands_for(writer, call)) != OP_CALL)
        call++;
    writer->callee = find_callee(writer, call);
    const Signature *signature = writer->callee.signature;

    text_commit(&writer->text, to);
    TEXT_ADD(&writer->text, "\t{\n");
    EACH(index, abi_slot_count(signature))
        declare_slot(&writer->text, abi_parameter_slot(types, signature, index, false),
                     STRING(CALL_ARGUMENT_NAME), index);
    declare_slot(&writer->text, abi_slot(types, &signature->result, false),
                 STRING(CALL_RESULT_NAME), UNNUMBERED);
    return resume_writing(writer, 0);
}

static void write_callee(Writer *writer, const Callee *callee)
{
    text_commit(&writer->text, write_operand(writer, resume_writing(writer, 0), callee->operand));
    if (callee->function == NO_SYMBOL)
        return;
    const Symbol *function = module_symbol(writer->function->module, callee->function);
    if (!symbol_is_kernel(function))
        return;
    if (!function->is_defined)
        function_fail(writer->function, callee->call->location,
                      "kernel '%.*s' can only be called in the module that defines it",
                      SHOW(function->name));
    PUSH(writer->lasting, writer->emitted.called_kernels, callee->function);
    TEXT_ADD(&writer->text, CALLED_KERNEL_SUFFIX);
}

static void write_callee_register(Writer *writer, const Callee *callee)
{
    Text *text = &writer->text;
    uint32_t bits = writer->function->types->layout.pointer_bits[0];
    text_format(text, "\t.reg .b%u %%callee;\n\tmov.u%u %%callee, ", bits, bits);
    write_callee(writer, callee);
    TEXT_ADD(text, ";\n");
}

static void write_prototype_label(Writer *writer)
{
    TEXT_ADD(&writer->text, LABEL_PREFIX "prototype");
    text_add_unsigned(&writer->text, writer->prototype_count);
}

static void write_arguments(Text *text, const Types *types, const Signature *signature)
{
    String separator = {0};
    TEXT_ADD(text, ", (");
    EACH(index, abi_slot_count(signature)) {
        if (abi_parameter_slot(types, signature, index, false).size) {
            text_add(text, separator);
            TEXT_ADD(text, CALL_ARGUMENT_NAME);
            text_add_unsigned(text, index);
            separator = STRING(", ");
        }
    }
    text_add_char(text, ')');
}

char *write_call(Writer *writer, char *to)
{
    Text *text = &writer->text;
    const Types *types = writer->function->types;
    Callee callee = writer->callee;
    bool needs_register = !callee.is_direct && operand_is_immediate(callee.operand);
    text_commit(text, to);
    if (needs_register)
        write_callee_register(writer, &callee);
    if (!callee.is_direct) {
        writer->prototype_count++;
        text_add_char(text, '\t');
        write_prototype_label(writer);
        TEXT_ADD(text, ": .callprototype ");
        write_prototype(text, types, callee.signature);
        TEXT_ADD(text, ";\n");
    }

    text_add(text, callee.is_direct ? STRING("\tcall.uni ") : STRING("\tcall "));
    if (abi_slot(types, &callee.signature->result, false).size)
        TEXT_ADD(text, "(" CALL_RESULT_NAME "), ");
    if (needs_register)
        TEXT_ADD(text, "%callee");
    else
        write_callee(writer, &callee);
    write_arguments(text, types, callee.signature);
    if (!callee.is_direct) {
        TEXT_ADD(text, ", ");
        write_prototype_label(writer);
    }
    TEXT_ADD(text, ";\n");
    return resume_writing(writer, 0);
}
