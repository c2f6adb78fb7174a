#include "ir/verify.h"

#include "ir/cfg.h"
#include "ir/constant.h"

/* An instruction with the types of its first operands; void stands for any that it lacks. */
typedef struct {
    const Function *function;
    const Instruction *instruction;
    Type result, a, b, c;
} Typed;

/* Both are scalars, or vectors of one length. */
static bool same_shape(Type a, Type b)
{
    return !type_is_aggregate(a) && !type_is_aggregate(b) &&
           a >> TYPE_LANES_SHIFT == b >> TYPE_LANES_SHIFT;
}

static bool is_mask_for(Type mask, Type type)
{
    return same_shape(mask, type) && type_element(mask) == TYPE_I1;
}

static bool is_uniform(const Typed *typed, TypeKind kind)
{
    uint32_t count = OPCODE_INFO[typed->instruction->opcode].operands;
    return type_kind(typed->result) == kind && typed->a == typed->result &&
           (count < 2 || typed->b == typed->result) && (count < 3 || typed->c == typed->result);
}

static bool converts(const Typed *typed, TypeKind from, TypeKind to)
{
    return type_kind(typed->a) == from && type_kind(typed->result) == to &&
           same_shape(typed->a, typed->result);
}

static bool widens(Type from, Type to)
{
    return type_element_bits(from) < type_element_bits(to);
}

static bool bitcast_fits(Type from, Type to)
{
    if (type_is_pointer(from) || type_is_pointer(to))
        return type_element(from) == type_element(to) && type_lanes(from) == type_lanes(to);
    return (type_is_integer(from) || type_is_float(from)) &&
           (type_is_integer(to) || type_is_float(to)) && type_bits(from) == type_bits(to);
}

static bool cast_fits(const Typed *typed)
{
    Type from = typed->a, to = typed->result;
    switch (typed->instruction->opcode) {
    case OP_TRUNC: return converts(typed, KIND_INTEGER, KIND_INTEGER) && widens(to, from);
    case OP_ZEXT:
    case OP_SEXT: return converts(typed, KIND_INTEGER, KIND_INTEGER) && widens(from, to);
    case OP_FPTRUNC: return converts(typed, KIND_FLOAT, KIND_FLOAT) && widens(to, from);
    case OP_FPEXT: return converts(typed, KIND_FLOAT, KIND_FLOAT) && widens(from, to);
    case OP_UITOFP:
    case OP_SITOFP: return converts(typed, KIND_INTEGER, KIND_FLOAT);
    case OP_PTRTOINT: return converts(typed, KIND_POINTER, KIND_INTEGER);
    case OP_INTTOPTR: return converts(typed, KIND_INTEGER, KIND_POINTER);
    case OP_ADDRSPACECAST: return converts(typed, KIND_POINTER, KIND_POINTER);
    default: return converts(typed, KIND_FLOAT, KIND_INTEGER);
    }
}

static bool shuffle_fits(const Typed *typed)
{
    const Body *body = &typed->function->body;
    const Instruction *mask = at(body, typed->instruction->c);
    if (!type_is_vector(typed->a) || typed->a != typed->b || !type_is_vector(typed->c) ||
        type_element(typed->c) != TYPE_I32 ||
        typed->result != type_with_element(typed->c, type_element(typed->a)))
        return false;
    if (mask->opcode != OP_COMPOSITE)
        return mask->opcode == OP_ZERO || mask->opcode == OP_UNDEF;
    Values lanes = operands_of(body, mask);
    EACH(index, lanes.count) {
        uint64_t lane;
        if (constant_read(body, lanes.items[index], &lane)
                ? lane >= 2 * (uint64_t)type_lanes(typed->a)
                : opcode_of(body, lanes.items[index]) != OP_UNDEF)
            return false;
    }
    return true;
}

static bool is_member(const Typed *typed, Type whole, uint32_t index, Type member)
{
    const Types *types = typed->function->types;
    return (type_is_aggregate(whole) || type_is_vector(whole)) &&
           index < type_member_count(types, whole) && type_member(types, whole, index) == member;
}

static bool build_fits(const Typed *typed)
{
    const Body *body = &typed->function->body;
    Values members = operands_of(body, typed->instruction);
    EACH(index, members.count)
        if (!is_member(typed, typed->result, index, type_of(body, members.items[index])))
            return false;
    return (type_is_aggregate(typed->result) || type_is_vector(typed->result)) &&
           members.count == type_member_count(typed->function->types, typed->result);
}

static bool call_fits(const Typed *typed)
{
    const Body *body = &typed->function->body;
    const Signature *signature = &typed->function->calls.items[typed->instruction->c];
    Values operands = operands_of(body, typed->instruction);
    if (operands.count != signature->count + 1 || typed->result != signature->result.type)
        return false;
    EACH(index, signature->count) {
        Type type = type_of(body, operands.items[index + 1]);
        Type wanted = signature->parameters[index].type;
        bool is_copied = signature->parameters[index].passing & PASS_BY_VALUE;
        if (is_copied ? !type_is_scalar_pointer(type) : type != wanted)
            return false;
    }
    return type_is_scalar_pointer(type_of(body, operands.items[0])) &&
           (!typed->result || type_is_sized(typed->result));
}

static bool is_atomic_operand(const Typed *typed, Type type)
{
    if (!type_is_sized(type) || type_is_aggregate(type))
        return false;
    uint32_t bits = type_bits(type_without_pointers(typed->function->types, type));
    return bits >= 8 && is_power_of_two(bits);
}

static bool access_fits(const Typed *typed, Type type)
{
    return type_is_scalar_pointer(typed->a) && type_is_sized(type) &&
           (typed->instruction->access.order == ORDER_NONE || is_atomic_operand(typed, type));
}

static bool update_fits(const Typed *typed)
{
    Opcode opcode = typed->instruction->opcode;
    Type type = typed->result;
    return access_fits(typed, type) && typed->b == type &&
           (opcode == OP_ATOMIC_XCHG ||
            (opcode_is(opcode, ON_FLOATS) ? type_is_float(type) : type_is_integer(type)));
}

static bool masked_fits(const Typed *typed)
{
    Opcode opcode = typed->instruction->opcode;
    bool may_scatter = opcode == OP_MASKED_LOAD || opcode == OP_MASKED_STORE;
    return type_is_vector(typed->c) && is_mask_for(typed->b, typed->c) &&
           (type_is_scalar_pointer(typed->a) ||
            (may_scatter && type_is_pointer(typed->a) && same_shape(typed->a, typed->c))) &&
           typed->result == (opcode_is(opcode, WRITES) ? TYPE_VOID : typed->c);
}

static bool reduction_fits(const Typed *typed)
{
    TypeKind kind = operand_kind(typed->instruction->detail);
    return type_is_vector(typed->a) && type_kind(typed->a) == kind &&
           typed->result == type_element(typed->a) && (!typed->b || typed->b == typed->result);
}

static bool family_fits(const Typed *typed)
{
    Opcode opcode = typed->instruction->opcode;
    if (opcode_is(opcode, OVERFLOW_TEST))
        return type_is_integer(typed->a) && typed->a == typed->b &&
               is_mask_for(typed->result, typed->a);
    if (opcode_is(opcode, CONVERTS))
        return cast_fits(typed);
    if (opcode_is_atomic_update(opcode))
        return update_fits(typed);
    if (opcode_is(opcode, ON_INTEGERS | ON_FLOATS))
        return is_uniform(typed, operand_kind(opcode));
    return opcode == OP_ARGUMENT || opcode == OP_PHI || !opcode_is(opcode, LEAF | LOWERED);
}

static bool types_fit(const Typed *typed)
{
    const Instruction *instruction = typed->instruction;
    Type result = typed->result, a = typed->a, b = typed->b, c = typed->c;
    switch (instruction->opcode) {
    case OP_BSWAP: return is_uniform(typed, KIND_INTEGER) && type_element_bits(a) % 16 == 0;
    case OP_UCMP:
    case OP_SCMP:
        return converts(typed, KIND_INTEGER, KIND_INTEGER) && a == b &&
               type_element_bits(result) > 1;
    case OP_POWI:
    case OP_LDEXP:
        return type_is_float(a) && a == result && type_is_integer(b) &&
               (same_shape(a, b) || (instruction->opcode == OP_POWI && !type_is_vector(b)));
    case OP_FREXP_EXPONENT: return converts(typed, KIND_FLOAT, KIND_INTEGER);
    case OP_IS_FPCLASS: return type_is_float(a) && is_mask_for(result, a);
    case OP_BITCAST: return bitcast_fits(a, result);
    case OP_ICMP:
        return (type_is_integer(a) || type_is_pointer(a)) && a == b && is_mask_for(result, a);
    case OP_FCMP: return type_is_float(a) && a == b && is_mask_for(result, a);
    case OP_SELECT:
        return (a == TYPE_I1 || is_mask_for(a, b)) && b == result && c == result &&
               type_is_sized(result);
    case OP_FREEZE: return a == result && type_is_sized(result);
    case OP_PHI: return type_is_sized(result);
    case OP_PTRADD:
    case OP_PTRMASK:
        return type_is_pointer(a) && a == result && type_is_integer(b) && same_shape(a, b) &&
               (instruction->opcode == OP_PTRMASK ||
                b == type_without_pointers(typed->function->types, a));
    case OP_BUILD: return build_fits(typed);
    case OP_EXTRACT_ELEMENT:
        return type_is_vector(a) && result == type_element(a) && type_is_scalar_integer(b);
    case OP_INSERT_ELEMENT:
        return type_is_vector(a) && result == a && b == type_element(a) &&
               type_is_scalar_integer(c);
    case OP_SHUFFLE: return shuffle_fits(typed);
    case OP_REDUCE: return reduction_fits(typed);
    case OP_EXTRACT_VALUE: return is_member(typed, a, instruction->b, result);
    case OP_INSERT_VALUE: return result == a && is_member(typed, a, instruction->c, b);
    case OP_ALLOCA: return type_is_scalar_pointer(result) && type_is_scalar_integer(a);
    case OP_LOAD: return access_fits(typed, result);
    case OP_STORE: return access_fits(typed, b);
    case OP_CMPXCHG: return access_fits(typed, result) && b == result && c == result;
    case OP_MEMCPY:
    case OP_MEMMOVE:
        return type_is_scalar_pointer(a) && type_is_scalar_pointer(b) && type_is_scalar_integer(c);
    case OP_MEMSET: return type_is_scalar_pointer(a) && b == TYPE_I8 && type_is_scalar_integer(c);
    case OP_MASKED_LOAD:
    case OP_EXPAND_LOAD:
    case OP_MASKED_STORE:
    case OP_COMPRESS_STORE: return masked_fits(typed);
    case OP_ASSUME:
        return (type_is_scalar_pointer(a) || type_is_narrow_integer(a)) && result == TYPE_VOID;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
    case OP_STACK_RESTORE:
    case OP_VA_START: return type_is_scalar_pointer(a) && result == TYPE_VOID;
    case OP_STACK_SAVE: return type_is_scalar_pointer(result);
    case OP_VA_ARG: return type_is_scalar_pointer(a) && type_is_sized(result);
    case OP_CALL: return call_fits(typed);
    case OP_TRAP:
    case OP_DEBUG_TRAP: return result == TYPE_VOID;
    case OP_CYCLE_COUNTER:
    case OP_STEADY_COUNTER: return result == TYPE_I64;
    case OP_BRANCH: return a == TYPE_I1;
    case OP_SWITCH: return type_is_scalar_integer(a);
    case OP_RETURN: return a == typed->function->symbol->function.signature.result.type;
    default: return family_fits(typed);
    }
}

/* Legalisation gives operands the types that the target's instructions take, such as a narrower
 * amount for a shift, so less is checked after it. */
static bool legal_types_fit(const Typed *typed)
{
    Opcode opcode = typed->instruction->opcode;
    /* Where the output is IR, signatures and the stack keep their pointers. */
    if (type_is_pointer(typed->result))
        return opcode != OP_PTRADD && opcode != OP_SELECT && opcode != OP_LOAD && opcode != OP_PHI;
    /* Shift amounts and counts of bits may have types of their own by now. */
    if (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL || opcode == OP_AND ||
        opcode == OP_OR || opcode == OP_XOR || opcode_is(opcode, DIVIDES))
        return typed->a == typed->result && typed->b == typed->result;
    if (opcode_is(opcode, ON_FLOATS) && !opcode_is(opcode, BY_SOURCE | ACCESSES) &&
        opcode != OP_POWI && opcode != OP_LDEXP)
        return is_uniform(typed, KIND_FLOAT);
    if (opcode == OP_ICMP || opcode == OP_FCMP)
        return typed->a == typed->b;
    return (opcode != OP_SELECT && opcode != OP_BRANCH) || types_fit(typed);
}

static _Noreturn void fail_types(const Function *function, const Instruction *instruction)
{
    const Body *body = &function->body;
    Values operands = operands_of(body, instruction);
    Text text = {.arena = function->scratch};
    EACH(index, min_u32(operands.count, 8))
        if (operands.items[index] != NO_VALUE)
            text_format(
                &text, "%s%s", index ? ", " : "",
                type_name(text.arena, function->types, type_of(body, operands.items[index])));
    bool returns = instruction->opcode == OP_RETURN;
    const char *result =
        type_name(text.arena, function->types,
                  returns ? function->symbol->function.signature.result.type : instruction->type);
    if (returns)
        function_fail(function, instruction->location, "the function must return %s, not %s",
                      result,
                      type_name(text.arena, function->types, type_of(body, instruction->a)));
    function_fail(function, instruction->location, "'%s' cannot take (%.*s) and give %s",
                  opcode_name(instruction->opcode), SHOW(text_string(&text)), result);
}

/* The checks of an instruction with a list look at that for themselves. */
static void check_types(const Function *function, const Instruction *instruction, bool is_legal)
{
    const Body *body = &function->body;
    Typed typed = {function,
                   instruction,
                   instruction->type,
                   type_of(body, operand_in(instruction, 0)),
                   type_of(body, operand_in(instruction, 1)),
                   type_of(body, operand_in(instruction, 2))};
    if (!(is_legal ? legal_types_fit(&typed) : types_fit(&typed)))
        fail_types(function, instruction);
}

void verify_types(const Function *function, const Instruction *instruction)
{
    check_types(function, instruction, false);
}

/* Values have no names here, but in text a definition starts with its name. */
static String name_in_source(const Function *function, Value value)
{
    Position position = function_position(function, at(&function->body, value)->location);
    Place place = sources_locate(function->module->sources, position);
    if (place.line == 0 || place.text.data[place.column - 1] != '%')
        return STRING("a value");
    const char *name = place.text.data + place.column - 1;
    return (String){name, (uint32_t)strcspn(name, "= \t\r\n")};
}

/* The blocks are visited in a preorder of the dominator tree. So a value dominates a use if it has
 * been visited, and the walk is still in the subtree of its block. */
typedef struct {
    const Function *function;
    BlockId *scope_ends; /* by value: 0 until it is passed */
} Walk;

/* A constant is available everywhere, as NO_VALUE is. */
static inline bool is_available(Walk walk, BlockId block, Value value)
{
    return block < walk.scope_ends[value_index(value)];
}

/* `user` stands in `block`; a value on an edge is used by the terminator. */
static inline void check_use(Walk walk, BlockId block, Value user, Value value)
{
    if (!is_available(walk, block, value))
        function_fail(walk.function, at(&walk.function->body, user)->location,
                      "%.*s is used here, but is not defined first on every path that leads here",
                      SHOW(name_in_source(walk.function, value)));
}

static inline void check_operands(Walk walk, BlockId block, Value user,
                                  const Instruction *instruction)
{
    if (OPCODE_INFO[instruction->opcode].operands != LIST &&
        is_available(walk, block, operand_in(instruction, 0)) &&
        is_available(walk, block, operand_in(instruction, 1)) &&
        is_available(walk, block, operand_in(instruction, 2)))
        return;
    Values operands = operands_of(&walk.function->body, instruction);
    EACH(index, operands.count)
        check_use(walk, block, user, operands.items[index]);
}

static void check_edges(Walk walk, BlockId block)
{
    const Function *function = walk.function;
    const Body *body = &function->body;
    const Block *source = block_at(body, block);
    EACH(index, source->edge_count) {
        const Edge *edge = outgoing_edge(body, block, index);
        Values arguments = edge_arguments(body, edge);
        const Instruction *phis = &body->instructions.items[block_at(body, edge->target)->first];
        EACH(place, arguments.count) {
            check_use(walk, block, source->end - 1, arguments.items[place]);
            if (type_of(body, arguments.items[place]) != phis[place].type)
                function_fail(function, phis[place].location,
                              "a value of the phi differs from it in type");
        }
    }
}

void verify_uses(const Function *function)
{
    const Body *body = &function->body;
    const Instruction *instructions = body->instructions.items;
    Walk walk = {function, NEW(function->scratch, BlockId, body->instructions.count)};
    walk.scope_ends[NO_VALUE] = NO_BLOCK;
    EACH_BLOCK(block, body) {
        BlockId scope_end = block_at(body, block)->subtree_end;
        EACH_INSTRUCTION(value, body, block) {
            check_operands(walk, block, value, &instructions[value]);
            walk.scope_ends[value] = scope_end;
        }
        check_edges(walk, block);
    }
}

static bool edge_count_fits(Opcode terminator, uint32_t count)
{
    if (terminator == OP_SWITCH)
        return count >= 1;
    return count == (terminator == OP_BRANCH ? 2U : terminator == OP_JUMP);
}

static void check_existence(const Function *function, const Instruction *user, Values operands)
{
    EACH(index, operands.count)
        if (value_index(operands.items[index]) >= function->body.instructions.count)
            function_fail(function, user->location, "an operand does not exist");
}

/* What a reader cannot get wrong, but a pass might. */
static void check_shape(const Function *function, BlockId block)
{
    const Body *body = &function->body;
    const Block *own = block_at(body, block);
    EACH_INSTRUCTION(value, body, block) {
        const Instruction *instruction = &body->instructions.items[value];
        Opcode opcode = instruction->opcode;
        if ((opcode == OP_PHI) != (value < own->first + own->phi_count) ||
            opcode_is(opcode, ENDS_BLOCK) != (value == own->end - 1))
            function_fail(function, instruction->location, "a '%s' is out of place in its block",
                          opcode_name(opcode));
        check_existence(function, instruction, operands_of(body, instruction));
    }
    const Instruction *terminator = block_terminator(body, block);
    if (!edge_count_fits(terminator->opcode, own->edge_count))
        function_fail(function, terminator->location, "a '%s' cannot have %u edges",
                      opcode_name(terminator->opcode), own->edge_count);
    EACH(index, own->edge_count) {
        const Edge *edge = outgoing_edge(body, block, index);
        check_existence(function, terminator, edge_arguments(body, edge));
        if (terminator->opcode == OP_SWITCH && index > 0 &&
            type_of(body, edge->match) != type_of(body, terminator->a))
            function_fail(function, terminator->location, "a 'switch' has a case of another type");
    }
}

COLD void verify_function(const Function *function, bool is_legal)
{
    const Body *body = &function->body;
    EACH_BLOCK(block, body)
        check_shape(function, block);
    verify_uses(function);
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            check_types(function, &body->instructions.items[value], is_legal);
}
