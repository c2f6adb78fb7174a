#include "read/call.h"

#include "ir/calls.h"

static const Symbol *called_function(const Reader *reader, Value callee)
{
    if (!value_is_constant(callee) || opcode_of(reader->body, callee) != OP_ADDRESS)
        return NULL;
    const Module *module = reader->function->module;
    const Instruction *address = at(reader->body, callee);
    int64_t offset = (int64_t)constant_payload(address);
    const Symbol *symbol = module_symbol(module, module_resolve(module, address->c, &offset));
    return symbol->kind == SYMBOL_FUNCTION && offset == 0 ? symbol : NULL;
}

/* Numba declares libdevice's void functions as returning a pointer, and ignores the result. Where
 * either side has no result, the call is made as the callee is defined. */
static bool types_agree(const Signature *call, const Signature *callee)
{
    Type result = call->result.type, own_result = callee->result.type;
    return arguments_fit(call, callee) &&
           (result == own_result || result == TYPE_VOID || own_result == TYPE_VOID);
}

/* The callee's attributes decide how its parameters are passed. */
static void adopt(Parameter *argument, const Parameter *parameter)
{
    enum { EXTENDED = PASS_SIGN_EXTENDED | PASS_ZERO_EXTENDED };
    if (parameter->passing & EXTENDED)
        argument->passing &= (uint16_t)~EXTENDED;
    argument->passing |= parameter->passing;
    if (parameter->passing & PASS_BY_VALUE) {
        argument->pointee = parameter->pointee;
        argument->align = parameter->align;
    }
    argument->slot_align = parameter->slot_align;
}

static uint16_t call_effects(const Call *call, const Symbol *callee)
{
    uint16_t excluded = call->attributes.excluded_effects;
    if (call->global)
        excluded |= call->global->excluded_effects;
    uint16_t bits = call->attributes.bits | (callee ? callee->attributes : 0);
    /* Old front ends leave `convergent` off functions that reach a barrier, but those write. */
    if ((excluded & MAY_WRITE) && !(bits & FUNCTION_CONVERGENT))
        excluded |= CONVERGENT;
    return EFFECTS & ~excluded;
}

Value make_metadata_argument(Reader *reader, const Call *call)
{
    if (!call->global || call->global->symbol != NO_SYMBOL)
        READER_FAIL(reader, "only an intrinsic can take metadata");
    return call->global->builtin.kind == BUILTIN_TARGET ? constant_undef(reader->function, TYPE_I32)
                                                        : NO_VALUE;
}

static const char ROUNDINGS[][20] = {
    [ROUND_DYNAMIC] = "round.dynamic",         [ROUND_TO_NEAREST] = "round.tonearest",
    [ROUND_TIES_AWAY] = "round.tonearestaway", [ROUND_UPWARD] = "round.upward",
    [ROUND_DOWNWARD] = "round.downward",       [ROUND_TOWARD_ZERO] = "round.towardzero",
};

void call_add_string(const Reader *reader, Call *call, String text)
{
    if (!string_starts_with(text, STRING("round."))) {
        call->text = call->text.length ? call->text : text;
        return;
    }
    EACH(rounding, COUNT_OF(ROUNDINGS))
        if (string_equal(text, string_from(ROUNDINGS[rounding]))) {
            call->rounding = (uint8_t)rounding;
            return;
        }
    READER_FAIL(reader, "@%.*s has no rounding mode '%.*s'", SHOW(call->global->name), SHOW(text));
}

Rounding call_static_rounding(const Reader *reader, const Call *call)
{
    if (call->rounding < ROUND_TO_NEAREST)
        READER_FAIL(reader, "@%.*s needs a fixed rounding mode, such as round.tonearest",
                    SHOW(call->global->name));
    return (Rounding)call->rounding;
}

void check_default_rounding(const Reader *reader, const Call *call)
{
    if (call->rounding > ROUND_TO_NEAREST)
        READER_FAIL(reader, "the rounding mode '%s' is not supported; only round.tonearest is",
                    ROUNDINGS[call->rounding]);
}

/* The instruction that may approximate a call of a library function; or NO_VALUE. */
static Value make_approximation(Reader *reader, const Call *call)
{
    const Spec *spec = reader->unit->options->spec;
    if (!call->global || call->signature.count != 1 || call->signature.result.type != TYPE_F32 ||
        call_argument_type(call, 0) != TYPE_F32)
        return NO_VALUE;
    EACH(index, spec->approximations.count) {
        const Approximation *known = &SPEC_TABLE(spec, Approximation, approximations)[index];
        if (!string_equal(call->global->name, spec_string(spec, known->name)))
            continue;
        const LegalityRow *row = target_legality(reader->unit->options->target, known->opcode,
                                                 TYPE_F32, TYPE_VOID, call->flags);
        if (row && row->action == ACTION_LEGAL)
            return reader_make(reader, (Instruction){.opcode = (uint8_t)known->opcode,
                                                     .flags = call->flags,
                                                     .type = TYPE_F32,
                                                     .a = call->arguments[0]});
    }
    return NO_VALUE;
}

Value make_call(Reader *reader, const Call *call, Value callee)
{
    Value approximation =
        call->flags & ALLOW_APPROXIMATE ? make_approximation(reader, call) : NO_VALUE;
    if (approximation != NO_VALUE)
        return approximation;
    Function *function = reader->function;
    Signature signature = call->signature;
    signature.never_returns = call->attributes.never_returns;
    signature.parameters = NEW_UNSET(function->arena, Parameter, signature.count);
    EACH(index, signature.count)
        signature.parameters[index] = call->signature.parameters[index];

    const Symbol *symbol = called_function(reader, callee);
    if (symbol && types_agree(&signature, &symbol->function.signature)) {
        const Signature *declared = &symbol->function.signature;
        signature.never_returns |= declared->never_returns;
        if (signature.result.type != declared->result.type)
            signature.result = declared->result;
        adopt(&signature.result, &declared->result);
        EACH(index, declared->count)
            adopt(&signature.parameters[index], &declared->parameters[index]);
    }
    Instruction instruction = {.opcode = OP_CALL,
                               .detail = call_detail(call, symbol),
                               .flags = call_effects(call, symbol),
                               .type = signature.result.type,
                               .a = function_add_list(function, &callee, 1),
                               .b = signature.count + 1,
                               .c = function->calls.count};
    function_add_list(function, call->arguments, signature.count);
    PUSH(function->arena, function->calls, signature);
    Value result = reader_make(reader, instruction);
    Type expected = call->signature.result.type;
    if (expected == instruction.type)
        return result;
    return expected == TYPE_VOID ? NO_VALUE : constant_undef(function, expected);
}
