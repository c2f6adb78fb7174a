/* Prints the instructions that compute values, and calls. */
#include "print/printer.h"

static const char *spell_flags(Printer *printer, const Instruction *instruction)
{
    static const char NAMES[][10] = {"nuw",  "nsw", "exact", "disjoint", "nneg", "nnan",
                                     "ninf", "nsz", "arcp",  "contract", "afn",  "reassoc"};
    uint32_t allowed = type_is_float(instruction->type) ? FAST_MATH : 0;
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_TRUNC: allowed = NO_UNSIGNED_WRAP | NO_SIGNED_WRAP; break;
    case OP_UDIV:
    case OP_SDIV:
    case OP_LSHR:
    case OP_ASHR: allowed = EXACT; break;
    case OP_OR: allowed = DISJOINT; break;
    case OP_ZEXT:
    case OP_UITOFP: allowed = NON_NEGATIVE; break;
    case OP_FCMP: allowed = FAST_MATH; break;
    case OP_SITOFP:
    case OP_BITCAST:
    case OP_FREEZE: allowed = 0; break;
    default: break;
    }
    const char *text = "";
    EACH(bit, COUNT_OF(NAMES)) {
        if (instruction->flags & allowed & 1U << bit)
            text = JOIN(printer, text, " ", NAMES[bit]);
    }
    return text;
}

static const char *spell_operation(Printer *printer, const Instruction *instruction)
{
    return JOIN(printer, opcode_name(instruction->opcode), spell_flags(printer, instruction));
}

/* The operation and then each operand with its type. */
static Printed print_plainly(Printer *printer, const Instruction *instruction,
                             const char *operation, const char *suffix)
{
    Values operands = operands_of(printer->body, instruction);
    const char *text = operation;
    EACH(index, operands.count)
        text = JOIN(printer, text, index ? "," : "", " ",
                    spell_operand(printer, operands.items[index]));
    return PRINT_LINE(printer, instruction->type, text, suffix);
}

static Printed print_intrinsic(Printer *printer, const Instruction *instruction)
{
    Printed arguments[4] = {{0}};
    uint32_t count = OPCODE_INFO[instruction->opcode].operands;
    EACH(index, count)
        arguments[index] = printed(printer, instruction->operands[index]);
    const char *stem =
        instruction->opcode == OP_FTRUNC ? "trunc" : opcode_name(instruction->opcode);
    Type first = count ? instruction->type : TYPE_VOID, second = TYPE_VOID;
    switch (instruction->opcode) {
    case OP_ABS:
        arguments[count++] =
            (Printed){TYPE_I1, instruction->flags & NO_SIGNED_WRAP ? "true" : "false"};
        break;
    case OP_CTLZ:
    case OP_CTTZ: arguments[count++] = (Printed){TYPE_I1, "false"}; break;
    case OP_IS_FPCLASS:
        arguments[count++] = printed_integer(printer, TYPE_I32, instruction->b);
        first = arguments[0].type;
        break;
    case OP_UCMP:
    case OP_SCMP:
    case OP_FPTOUI_SAT:
    case OP_FPTOSI_SAT: second = arguments[0].type; break;
    case OP_POWI:
    case OP_LDEXP:
    case OP_PTRMASK: second = arguments[1].type; break;
    default: break;
    }
    return print_call(printer, instruction->type, spell_flags(printer, instruction),
                      spell_intrinsic(printer, stem, first, second, TYPE_VOID), arguments, count);
}

/* One member of the result of an intrinsic that gives two. */
static Printed print_member_of_pair(Printer *printer, const Instruction *instruction,
                                    const char *name, Type second, uint32_t member)
{
    Values operands = operands_of(printer->body, instruction);
    Printed arguments[2] = {{0}};
    EACH(index, operands.count)
        arguments[index] = printed(printer, operands.items[index]);
    Type members[] = {arguments[0].type, second};
    Type pair = type_struct(printer->module->types, members, 2, false, printer->arena->failure,
                            NO_POSITION);
    Printed both = print_call(printer, pair, "", name, arguments, operands.count);
    return PRINT_LINE(printer, instruction->type, "extractvalue ", spell_typed(printer, both), ", ",
                      spell_number(printer, member));
}

static Printed print_overflow(Printer *printer, const Instruction *instruction)
{
    String operation = {opcode_name(instruction->opcode), strlen("uadd")};
    const char *stem =
        JOIN(printer, arena_copy_string(printer->arena, operation).data, ".with.overflow");
    const char *name = spell_intrinsic(printer, stem, type_of(printer->body, instruction->a),
                                       TYPE_VOID, TYPE_VOID);
    return print_member_of_pair(printer, instruction, name, instruction->type, 1);
}

static Printed print_frexp(Printer *printer, const Instruction *instruction)
{
    bool is_exponent = instruction->opcode == OP_FREXP_EXPONENT;
    Type exponent =
        is_exponent ? instruction->type : type_with_element(instruction->type, TYPE_I32);
    const char *name = spell_intrinsic(printer, "frexp", type_of(printer->body, instruction->a),
                                       exponent, TYPE_VOID);
    return print_member_of_pair(printer, instruction, name, exponent, is_exponent);
}

static Printed print_high_product(Printer *printer, const Instruction *instruction)
{
    uint32_t width = type_element_bits(instruction->type);
    Type wide = type_with_element(instruction->type, type_integer(2 * width));
    const char *extension = instruction->opcode == OP_SMUL_HIGH ? "sext" : "zext";
    Printed a = print_cast(printer, extension, printed(printer, instruction->a), wide);
    Printed b = print_cast(printer, extension, printed(printer, instruction->b), wide);
    Printed product = print_binary(printer, "mul", a, b);
    product = print_binary(printer, "lshr", product, printed_integer(printer, wide, width));
    return print_cast(printer, "trunc", product, instruction->type);
}

static Printed print_build(Printer *printer, const Instruction *instruction)
{
    Printed whole = {instruction->type, "undef"};
    Values members = operands_of(printer->body, instruction);
    bool is_vector = type_is_vector(whole.type);
    EACH(index, members.count)
        whole = PRINT_LINE(printer, whole.type, is_vector ? "insertelement" : "insertvalue", " ",
                           spell_typed(printer, whole), ", ",
                           spell_operand(printer, members.items[index]), ", ",
                           is_vector ? "i32 " : "", spell_number(printer, index));
    return whole;
}

static const char *reduction_name(Opcode opcode)
{
    switch (opcode) {
    case OP_MINNUM: return "fmin";
    case OP_MAXNUM: return "fmax";
    case OP_MINIMUM: return "fminimum";
    case OP_MAXIMUM: return "fmaximum";
    case OP_MINIMUMNUM: return "fminimumnum";
    case OP_MAXIMUMNUM: return "fmaximumnum";
    default: return opcode_name(opcode);
    }
}

static Printed print_reduce(Printer *printer, const Instruction *instruction)
{
    Printed arguments[] = {printed(printer, instruction->b), printed(printer, instruction->a)};
    const char *stem = JOIN(printer, "vector.reduce.", reduction_name(instruction->detail));
    bool has_start = instruction->b != NO_VALUE;
    return print_call(printer, instruction->type, spell_flags(printer, instruction),
                      spell_intrinsic(printer, stem, arguments[1].type, TYPE_VOID, TYPE_VOID),
                      arguments + !has_start, 1U + has_start);
}

static const char *spell_parameter_types(Printer *printer, const Signature *signature)
{
    Text text = {.arena = printer->arena};
    EACH(index, signature->fixed_count)
        APPEND(&text, index ? ", " : "", spell_type(printer, signature->parameters[index].type));
    if (signature->is_variadic)
        APPEND(&text, signature->fixed_count ? ", " : "", "...");
    return JOIN(printer, "(", spell_text(&text), ")");
}

static const char *spell_callee(Printer *printer, Value value, const Signature *signature)
{
    const Instruction *callee = at(printer->body, value);
    if (callee->opcode == OP_ADDRESS && constant_payload(callee) == 0)
        return spell_symbol(printer, callee->c);
    if (callee->opcode != OP_ROUTINE)
        return print_conversion(printer, printed(printer, value), type_pointer(0), false).text;
    String routine = printer->names->routine_name(printer->names->context, callee->c);
    const char *name = arena_copy_string(printer->arena, routine).data;
    APPEND(printer->declarations, "declare ", spell_type(printer, signature->result.type), " @",
           name, spell_parameter_types(printer, signature), "\n");
    return JOIN(printer, "@", name);
}

static Printed print_function_call(Printer *printer, const Instruction *call)
{
    const Signature *signature = &printer->function->calls.items[call->c];
    Values operands = operands_of(printer->body, call);
    Text arguments = {.arena = printer->arena};
    EACH(index, operands.count - 1) {
        Parameter parameter = signature->parameters[index];
        parameter.passing &= (uint16_t)~PASS_GRID_CONSTANT;
        Printed argument = print_conversion(printer, printed(printer, operands.items[index + 1]),
                                            parameter.type, false);
        APPEND(&arguments, index ? ", " : "", spell_parameter(printer, &parameter), " ",
               argument.text);
    }
    const char *callee = spell_callee(printer, operands.items[0], signature);
    return PRINT_LINE(
        printer, signature->result.type, "call ", spell_result(printer, &signature->result),
        signature->is_variadic ? JOIN(printer, " ", spell_parameter_types(printer, signature)) : "",
        " ", callee, "(", spell_text(&arguments), ")",
        call->detail == NO_DUPLICATE ? " noduplicate" : "");
}

static const char *spell_constraints(Printer *printer, const Assembly *assembly, bool has_effect)
{
    Text text = {.arena = printer->arena};
    EACH(index, assembly->constraint_count) {
        Constraint constraint = assembly->constraints[index];
        APPEND(&text, index ? "," : "", constraint.is_output ? "=" : "",
               constraint.is_indirect ? "*" : "");
        if (constraint.tied_to >= 0 && !constraint.is_output)
            text_add_signed(&text, constraint.tied_to);
        else
            text_add_char(&text, constraint.letter);
    }
    if (has_effect)
        APPEND(&text, assembly->constraint_count ? "," : "", "~{memory}");
    return spell_text(&text);
}

static Printed print_assembly(Printer *printer, const Instruction *instruction)
{
    const Assembly *assembly = &printer->function->assemblies.items[instruction->c];
    const Value *operand = operands_of(printer->body, instruction).items;
    Text arguments = {.arena = printer->arena};
    EACH(index, assembly->constraint_count) {
        Constraint constraint = assembly->constraints[index];
        if (constraint.is_output && !constraint.is_indirect)
            continue;
        Printed argument = printed(printer, *operand++);
        APPEND(&arguments, arguments.bytes.count ? ", " : "", spell_type(printer, argument.type),
               " ", constraint.is_indirect ? "elementtype(i8) " : "", argument.text);
    }
    bool has_effect = instruction->flags & MAY_WRITE;
    return PRINT_LINE(
        printer, instruction->type, "call ", spell_type(printer, instruction->type), " asm ",
        has_effect ? "sideeffect " : "", spell_string(printer, assembly->text), ", \"",
        spell_constraints(printer, assembly, has_effect), "\"(", spell_text(&arguments), ")",
        instruction->flags & CONVERGENT ? " convergent" : "",
        instruction->detail == NO_DUPLICATE ? " noduplicate" : "");
}

static Printed print_target_intrinsic(Printer *printer, const Instruction *instruction)
{
    Values operands = operands_of(printer->body, instruction);
    Printed *arguments = NEW(printer->arena, Printed, operands.count);
    EACH(index, operands.count)
        arguments[index] = printed(printer, operands.items[index]);
    String name = printer->names->intrinsic_name(printer->names->context,
                                                 printer->function->scratch, instruction->c);
    return print_call(printer, instruction->type, "", arena_copy_string(printer->arena, name).data,
                      arguments, operands.count);
}

static Printed print_regular(Printer *printer, Value value)
{
    const Instruction *instruction = at(printer->body, value);
    Opcode opcode = instruction->opcode;
    if (opcode_is(opcode, LOWERED))
        return print_lowered_instruction(printer, value);
    if (opcode_is(opcode, INTRINSIC) || opcode == OP_FTRUNC)
        return print_intrinsic(printer, instruction);
    if (opcode_is(opcode, PINNED | READS | WRITES))
        return print_memory_instruction(printer, value);
    if (opcode_is(opcode, OVERFLOW_TEST))
        return print_overflow(printer, instruction);
    const char *operation = spell_operation(printer, instruction);
    Printed a = printed(printer, instruction->a);
    if (opcode_is(opcode, CONVERTS) || opcode == OP_BITCAST)
        return print_cast(printer, operation, a, instruction->type);
    if (OPCODE_INFO[opcode].operands == 2)
        return print_binary(printer, operation, a, printed(printer, instruction->b));
    return print_plainly(printer, instruction, operation, "");
}

static Printed print_operation(Printer *printer, Value value)
{
    const Instruction *instruction = at(printer->body, value);
    const char *name = opcode_name(instruction->opcode);
    switch (instruction->opcode) {
    case OP_ICMP:
    case OP_FCMP:
        return PRINT_LINE(
            printer, type_with_element(type_of(printer->body, instruction->a), TYPE_I1),
            spell_operation(printer, instruction), " ",
            predicate_name(instruction->opcode, instruction->detail), " ",
            spell_operand(printer, instruction->a), ", ", printed(printer, instruction->b).text);
    case OP_PTRADD:
        return print_plainly(printer, instruction,
                             JOIN(printer, "getelementptr ",
                                  instruction->flags & IN_BOUNDS        ? "inbounds "
                                  : instruction->flags & NO_SIGNED_WRAP ? "nusw "
                                                                        : "",
                                  instruction->flags & NO_UNSIGNED_WRAP ? "nuw " : "", "i8,"),
                             "");
    case OP_EXTRACT_ELEMENT:
    case OP_INSERT_ELEMENT:
    case OP_SHUFFLE: return print_plainly(printer, instruction, name, "");
    case OP_EXTRACT_VALUE:
        return print_plainly(printer, instruction, name,
                             JOIN(printer, ", ", spell_number(printer, instruction->b)));
    case OP_INSERT_VALUE:
        return print_plainly(printer, instruction, name,
                             JOIN(printer, ", ", spell_number(printer, instruction->c)));
    case OP_UMUL_HIGH:
    case OP_SMUL_HIGH: return print_high_product(printer, instruction);
    case OP_FREXP_FRACTION:
    case OP_FREXP_EXPONENT: return print_frexp(printer, instruction);
    case OP_COMPOSITE:
    case OP_BUILD: return print_build(printer, instruction);
    case OP_REDUCE: return print_reduce(printer, instruction);
    case OP_CALL: return print_function_call(printer, instruction);
    case OP_ASM: return print_assembly(printer, instruction);
    case OP_TARGET: return print_target_intrinsic(printer, instruction);
    default: return print_regular(printer, value);
    }
}

Printed print_instruction(Printer *printer, Value value)
{
    const Instruction *instruction = at(printer->body, value);
    /* C leaves the order of arguments open, so constant operands get their instructions here. */
    EACH(index, COUNT_OF(instruction->operands))
        if (value_is_constant(operand_in(instruction, index)))
            printed(printer, operand_in(instruction, index));
    printer->keeps_subnormals =
        (printer->function->flushes_f32 || printer->function->must_flush_operands) &&
        opcode_may_flush(instruction->opcode) && (instruction->flags & KEEP_SUBNORMALS);
    Printed result = print_operation(printer, value);
    printer->keeps_subnormals = false;
    return result;
}
