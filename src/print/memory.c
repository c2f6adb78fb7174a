/* Prints the instructions that touch memory or the stack, before or after legalisation. */
#include "print/printer.h"

static const char ORDERS[ORDER_COUNT][10] = {"",        "monotonic", "acquire",
                                             "release", "acq_rel",   "seq_cst"};
static const char SCOPES[SCOPE_COUNT][13] = {"", "singlethread", "block", "cluster", "device", ""};

static const char *spell_order(Printer *printer, Access access)
{
    if (access.order == ORDER_NONE)
        return "";
    if (!SCOPES[access.scope][0])
        return JOIN(printer, " ", ORDERS[access.order]);
    return JOIN(printer, " syncscope(\"", SCOPES[access.scope], "\") ", ORDERS[access.order]);
}

static const char *spell_volatile(Access access)
{
    return access.manner == MANNER_VOLATILE ? " volatile" : "";
}

static const char *spell_align(Printer *printer, const Instruction *instruction)
{
    return JOIN(printer, ", align ", spell_number(printer, instruction_align(instruction)));
}

static Printed print_pointer(Printer *printer, Value address, uint32_t space)
{
    Printed pointer = printed(printer, address);
    return type_is_pointer(pointer.type)
               ? pointer
               : print_cast(printer, "inttoptr", pointer, type_pointer(space));
}

static const char *spell_pointer(Printer *printer, const Instruction *access)
{
    return spell_typed(printer, print_pointer(printer, access->a, access->access.space));
}

/* A load of several lanes gives their vector, for its OP_RESULTs to take apart. */
static Printed print_load(Printer *printer, const Instruction *load)
{
    Type type = type_in_memory(load) ? load->c : load->type;
    Access access = load->access;
    const char *text = JOIN(printer, "load", access.order ? " atomic" : "", spell_volatile(access),
                            " ", spell_type(printer, type), ", ", spell_pointer(printer, load),
                            spell_order(printer, access), spell_align(printer, load),
                            access_is_read_only(access) ? ", !invariant.load !{}" : "");
    Printed loaded = PRINT_LINE(printer, type, text);
    return load->type == TYPE_VOID
               ? loaded
               : print_conversion(printer, loaded, load->type, access.is_signed);
}

static Printed print_stored_value(Printer *printer, const Instruction *store)
{
    if (opcode_of(printer->body, store->b) != OP_TUPLE) {
        Printed value = printed(printer, store->b);
        return type_in_memory(store) ? print_conversion(printer, value, store->c, false) : value;
    }
    Printed vector = {store->c, "undef"};
    Values lanes = operands_of(printer->body, at(printer->body, store->b));
    EACH(index, lanes.count) {
        Printed lane = print_conversion(printer, printed(printer, lanes.items[index]),
                                        type_element(vector.type), false);
        vector =
            PRINT_LINE(printer, vector.type, "insertelement ", spell_typed(printer, vector), ", ",
                       spell_typed(printer, lane), ", i32 ", spell_number(printer, index));
    }
    return vector;
}

static Printed print_store(Printer *printer, const Instruction *store)
{
    Printed value = print_stored_value(printer, store);
    return PRINT_LINE(printer, TYPE_VOID, "store", store->access.order ? " atomic" : "",
                      spell_volatile(store->access), " ", spell_typed(printer, value), ", ",
                      spell_pointer(printer, store), spell_order(printer, store->access),
                      spell_align(printer, store));
}

/* Legalisation drops the ordering on a target that has none, but an atomic in LLVM IR needs one. */
static Access at_least(Access access, Order order)
{
    if (access.order == ORDER_NONE)
        access.order = order & 7;
    return access;
}

static Printed print_compare_exchange(Printer *printer, const Instruction *exchange)
{
    Access access = at_least(exchange->access, ORDER_RELAXED);
    Order on_failure = access.order == ORDER_RELEASE           ? ORDER_RELAXED
                       : access.order == ORDER_ACQUIRE_RELEASE ? ORDER_ACQUIRE
                                                               : (Order)access.order;
    Type pair = type_struct(printer->module->types, (Type[]){exchange->type, TYPE_I1}, 2, false,
                            printer->arena->failure, NO_POSITION);
    Printed both = PRINT_LINE(
        printer, pair, "cmpxchg", spell_volatile(access), " ", spell_pointer(printer, exchange),
        ", ", spell_operand(printer, exchange->b), ", ", spell_operand(printer, exchange->c),
        spell_order(printer, access), " ", ORDERS[on_failure], spell_align(printer, exchange));
    return PRINT_LINE(printer, exchange->type, "extractvalue ", spell_typed(printer, both), ", 0");
}

static Printed print_atomic_update(Printer *printer, const Instruction *update)
{
    return PRINT_LINE(printer, type_of(printer->body, update->b), "atomicrmw",
                      spell_volatile(update->access), " ",
                      opcode_name(update->opcode) + strlen("atomic."), " ",
                      spell_pointer(printer, update), ", ", spell_operand(printer, update->b),
                      spell_order(printer, at_least(update->access, ORDER_RELAXED)),
                      spell_align(printer, update));
}

static Printed aligned(Printer *printer, Value pointer, uint64_t align)
{
    Printed value = printed(printer, pointer);
    return (Printed){value.type,
                     JOIN(printer, "align ", spell_number(printer, align), " ", value.text)};
}

static Printed print_transfer(Printer *printer, const Instruction *transfer)
{
    bool is_fill = transfer->opcode == OP_MEMSET;
    Printed arguments[] = {
        aligned(printer, transfer->a, copy_destination_align(transfer)),
        is_fill ? printed(printer, transfer->b)
                : aligned(printer, transfer->b, copy_source_align(transfer)),
        printed(printer, transfer->c),
        {TYPE_I1, transfer->access.manner == MANNER_VOLATILE ? "true" : "false"},
    };
    const char *name = spell_intrinsic(printer, opcode_name(transfer->opcode), arguments[0].type,
                                       is_fill ? TYPE_VOID : arguments[1].type, arguments[2].type);
    return print_call(printer, TYPE_VOID, "", name, arguments, 4);
}

static Printed print_masked(Printer *printer, const Instruction *access)
{
    Printed address = aligned(printer, access->a, instruction_align(access));
    Printed mask = printed(printer, access->b), lanes = printed(printer, access->c);
    bool is_load = access->type != TYPE_VOID;
    bool is_packed = access->opcode == OP_EXPAND_LOAD || access->opcode == OP_COMPRESS_STORE;
    const char *stem = opcode_name(access->opcode);
    if (type_is_vector(address.type))
        stem = is_load ? "masked.gather" : "masked.scatter";
    const char *name =
        spell_intrinsic(printer, stem, lanes.type, is_packed ? TYPE_VOID : address.type, TYPE_VOID);
    return print_call(
        printer, access->type, "", name,
        is_load ? (Printed[]){address, mask, lanes} : (Printed[]){lanes, address, mask}, 3);
}

static Type stack_pointer(const Printer *printer, Type type)
{
    return type_is_pointer(type) ? type : type_pointer(printer->module->types->layout.stack_space);
}

static Printed print_alloca(Printer *printer, const Instruction *alloca)
{
    Type pointer = stack_pointer(printer, alloca->type);
    uint32_t space = type_address_space(pointer);
    const char *text = JOIN(
        printer, "alloca i8, ", spell_operand(printer, alloca->a), spell_align(printer, alloca),
        space ? JOIN(printer, ", addrspace(", spell_number(printer, space), ")") : "");
    return print_conversion(printer, PRINT_LINE(printer, pointer, text), alloca->type, false);
}

static Printed print_on_pointer(Printer *printer, const Instruction *instruction)
{
    Printed pointer = print_pointer(printer, instruction->a, 0);
    const char *name = spell_intrinsic(printer, opcode_name(instruction->opcode), pointer.type,
                                       TYPE_VOID, TYPE_VOID);
    return print_call(printer, TYPE_VOID, "", name, &pointer, 1);
}

static Printed print_stack_save(Printer *printer, const Instruction *save)
{
    Type pointer = stack_pointer(printer, save->type);
    const char *name = spell_intrinsic(printer, "stacksave", pointer, TYPE_VOID, TYPE_VOID);
    return print_conversion(printer, print_call(printer, pointer, "", name, NULL, 0), save->type,
                            false);
}

Printed print_memory_instruction(Printer *printer, Value value)
{
    const Instruction *instruction = at(printer->body, value);
    switch (instruction->opcode) {
    case OP_LOAD: return print_load(printer, instruction);
    case OP_STORE: return print_store(printer, instruction);
    case OP_CMPXCHG: return print_compare_exchange(printer, instruction);
    case OP_FENCE:
        return PRINT_LINE(printer, TYPE_VOID, "fence",
                          spell_order(printer, at_least(instruction->access, ORDER_SEQUENTIAL)));
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET: return print_transfer(printer, instruction);
    case OP_MASKED_LOAD:
    case OP_EXPAND_LOAD:
    case OP_MASKED_STORE:
    case OP_COMPRESS_STORE: return print_masked(printer, instruction);
    case OP_ALLOCA: return print_alloca(printer, instruction);
    case OP_STACK_SAVE: return print_stack_save(printer, instruction);
    case OP_STACK_RESTORE:
    case OP_VA_START: return print_on_pointer(printer, instruction);
    case OP_ASSUME:
    /* LLVM takes these only on an alloca itself, and a program means the same without them. */
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return (Printed){TYPE_VOID, ""};
    case OP_VA_ARG:
        return PRINT_LINE(printer, instruction->type, "va_arg ",
                          spell_typed(printer, print_pointer(printer, instruction->a, 0)), ", ",
                          spell_type(printer, instruction->type));
    default: return print_atomic_update(printer, instruction);
    }
}
