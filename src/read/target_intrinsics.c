/* Calls of the intrinsics that the spec describes. */
#include "read/call.h"

static bool type_fits(const IntrinsicValue *wanted, Type type)
{
    if (wanted->any_space)
        return type_is_scalar_pointer(type);
    return wanted->type == TYPE_VOID ? type_is_sized(type) : wanted->type == type;
}

static bool results_fit(const Spec *spec, const Types *types, const Intrinsic *instance, Type type)
{
    if (!instance->returns_struct)
        return instance->result_count ? type_fits(spec_result(spec, instance, 0), type)
                                      : type == TYPE_VOID;
    if (!type_is_aggregate(type) || type_member_count(types, type) != instance->result_count)
        return false;
    EACH(index, instance->result_count)
        if (!type_fits(spec_result(spec, instance, index), type_member(types, type, index)))
            return false;
    return true;
}

static bool immediate_fits(const Reader *reader, const IntrinsicValue *wanted, Value value)
{
    uint64_t bits;
    return constant_read(reader->body, value, &bits) &&
           parameter_admits(wanted, type_of(reader->body, value), bits);
}

/* An argument that should have been a constant in some range. */
typedef struct {
    const IntrinsicValue *wanted;
    uint32_t index;
} BadImmediate;

static bool instance_fits(const Reader *reader, const Call *call, const Intrinsic *instance,
                          BadImmediate *bad)
{
    const Spec *spec = reader->unit->options->spec;
    if (instance->parameter_count != call->signature.count ||
        !results_fit(spec, reader->types, instance, call->signature.result.type))
        return false;
    EACH(index, instance->parameter_count)
        if (!type_fits(spec_parameter(spec, instance, index), call_argument_type(call, index)))
            return false;
    EACH(index, instance->parameter_count) {
        const IntrinsicValue *wanted = spec_parameter(spec, instance, index);
        if (wanted->kind == ARGUMENT_IMMEDIATE &&
            !immediate_fits(reader, wanted, call->arguments[index])) {
            *bad = (BadImmediate){wanted, index};
            return false;
        }
    }
    return true;
}

typedef struct {
    Reader *reader;
    const Call *call;
    const Node *next;
} Expression;

static Value make_node(Expression *expression, Type type);

/* A literal with no type of its own takes that of the operands beside it. */
static Type make_operands(Expression *expression, const Node *node, Value *operands)
{
    const Node *literals[MOST_PATTERN_NODES] = {0};
    Type shared = TYPE_VOID;
    EACH(index, node->operand_count) {
        if (expression->next->kind == NODE_LITERAL && expression->next->type == TYPE_VOID) {
            literals[index] = expression->next++;
            continue;
        }
        operands[index] = make_node(expression, TYPE_VOID);
        bool is_apart =
            index == 0 && (node->opcode == OP_SELECT || opcode_is(node->opcode, ACCESSES));
        if (shared == TYPE_VOID && !is_apart)
            shared = reader_type(expression->reader, operands[index]);
    }
    if (shared == TYPE_VOID)
        shared = node->type ? node->type : expression->call->signature.result.type;
    EACH(index, node->operand_count) {
        if (!literals[index])
            continue;
        bool is_lane = node->opcode == OP_EXTRACT_ELEMENT || node->opcode == OP_INSERT_ELEMENT;
        bool is_number = !is_lane && type_is_sized(shared) && !type_is_aggregate(shared);
        operands[index] = constant_bits(expression->reader->function, is_number ? shared : TYPE_I32,
                                        literals[index]->bits);
    }
    return shared;
}

/* 0 stands for the type's own, as it does on a load. One that is not known promises nothing. */
static uint64_t alignment_of(const Reader *reader, Value given)
{
    uint64_t align;
    if (!constant_read(reader->body, given, &align))
        return 1;
    return align ? alignment_at(UINT64_C(1) << 31, align) : 0;
}

/* `type` is what the result must be, if that is known. */
static Value make_node(Expression *expression, Type type)
{
    Reader *reader = expression->reader;
    const Node *node = expression->next++;
    if (type == TYPE_VOID)
        type = node->type;
    if (node->kind == NODE_CAPTURE)
        return reader_make_copy(reader, expression->call->arguments[node->capture]);
    if (node->kind == NODE_LITERAL)
        return constant_bits(reader->function, type, node->bits);

    Value operands[MOST_PATTERN_NODES] = {0};
    Type shared = make_operands(expression, node, operands);
    Instruction instruction = {.opcode = node->opcode,
                               .detail = node->detail,
                               .flags = node->flags,
                               .type = type ? type : shared,
                               .operands = {operands[0], operands[1], operands[2]}};
    if (node->opcode == OP_LOAD && node->operand_count == 2) {
        instruction.b = NO_VALUE;
        return make_access(reader, instruction, alignment_of(reader, operands[1]));
    }
    if (opcode_is(node->opcode, ACCESSES))
        return make_access(reader, instruction, 0);
    if (opcode_is(node->opcode, WRITES))
        instruction.type = type;
    if (node->opcode == OP_ICMP || node->opcode == OP_FCMP)
        return make_compare(reader, node->opcode, node->flags, node->detail, operands[0],
                            operands[1]);
    if (node->opcode == OP_EXTRACT_ELEMENT)
        return make_extract_element(reader, operands[0], operands[1]);
    if (OPCODE_INFO[node->opcode].operands == LIST)
        return reader_make_list(reader, instruction, operands, node->operand_count);
    if (node->opcode == OP_ADDRSPACECAST && instruction.type == shared)
        return operands[0];
    return reader_make(reader, instruction);
}

static Value make_instance(Reader *reader, const Call *call, uint32_t index)
{
    const Spec *spec = reader->unit->options->spec;
    const Intrinsic *instance = spec_intrinsic(spec, index);
    Type result = call->signature.result.type;
    if (instance->pieces == 0) {
        Expression expression = {reader, call,
                                 SPEC_TABLE(spec, Node, nodes) + instance->expression};
        return make_node(&expression, result);
    }
    if (instance->parameter_count == 0 && (instance->effects & MAY_WRITE))
        note_grid_wait(reader, call->global->name);
    Instruction instruction = {.opcode = OP_TARGET,
                               .detail = instance->result_bits,
                               .flags = instance->effects,
                               .type = result,
                               .c = index};
    return reader_make_list(reader, instruction, call->arguments, call->signature.count);
}

Value make_target_intrinsic(Reader *reader, const Call *call)
{
    const Spec *spec = reader->unit->options->spec;
    String name = call->global->name;
    BadImmediate bad = {0};
    for (Builtin builtin = call->global->builtin; builtin.kind == BUILTIN_TARGET;
         builtin = builtin_find_next(spec, name, builtin))
        for (uint32_t index = builtin.instance;; index++) {
            if (instance_fits(reader, call, spec_intrinsic(spec, index), &bad))
                return make_instance(reader, call, index);
            if (spec_intrinsic(spec, index)->is_last)
                break;
        }
    if (bad.wanted && !value_is_constant(call->arguments[bad.index]))
        READER_FAIL(reader, "argument %u of @%.*s must be a constant", bad.index + 1, SHOW(name));
    if (bad.wanted && bad.wanted->step)
        READER_FAIL(reader, "argument %u of @%.*s must be a multiple of %d from %d to %d",
                    bad.index + 1, SHOW(name), bad.wanted->step, bad.wanted->lowest,
                    bad.wanted->highest);
    if (bad.wanted)
        READER_FAIL(reader, "argument %u of @%.*s is out of range; %d to %d would serve",
                    bad.index + 1, SHOW(name), bad.wanted->lowest, bad.wanted->highest);
    return NO_VALUE;
}
