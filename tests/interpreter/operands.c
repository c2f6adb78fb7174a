/* Reads the operands of an instruction into slots. */
#include "decoder.h"

void add_operand(Decoder *decoder, Slot slot)
{
    if (decoder->operand_count == OPERAND_LIMIT)
        fail_unsupported(decoder);
    decoder->instruction.operands[decoder->operand_count++] = slot;
}

bool has_operand(const Decoder *decoder)
{
    return !looking_at(&decoder->lexer, ";");
}

/* Zero if the next operand is not in braces. */
unsigned vector_length(const Decoder *decoder)
{
    Lexer lexer = decoder->lexer;
    if (!accept(&lexer, "{"))
        return 0;
    unsigned length = 1;
    while (lexer.kind != END && !looking_at(&lexer, "}"))
        length += text_is(advance(&lexer), ",");
    return length;
}

static Symbol *read_symbol(Decoder *decoder)
{
    Text name = expect_name(&decoder->lexer);
    Symbol *symbol = find_symbol(decoder, name);
    if (!symbol)
        fail(FAULT, decoder->instruction.line, "%.*s is not declared", SPELL(name));
    return symbol;
}

static void add_register(Decoder *decoder, const Symbol *symbol, const Type *type, Fit fit)
{
    if (symbol->space != REGISTER)
        fail(FAULT, decoder->instruction.line, "%.*s is not a register", SPELL(symbol->name));
    unsigned bits = symbol->type->bits;
    if (bits != type->bits && !(fit == OR_WIDER && bits > type->bits))
        fail(FAULT, decoder->instruction.line, "%.*s has %u bits where %u are needed",
             SPELL(symbol->name), bits, type->bits);
    add_operand(decoder, symbol->slot);
    if (type->bits > 64)
        add_operand(decoder, symbol->slot + 1);
}

static uint64_t read_offset(Lexer *lexer)
{
    return looking_at(lexer, "+") || looking_at(lexer, "-") ? read_integer(lexer) : 0;
}

/* A slot with the variable's address in its own space, plus the offset. */
static Slot address_slot(Decoder *decoder, Symbol *variable, uint64_t offset)
{
    if (!variable->is_in_frame)
        return add_slot(decoder, variable->address + offset);
    Pool *pool = &decoder->module->pool;
    Function *function = decoder->function;
    if (!variable->stack_number) {
        APPEND(pool, function->stack_variables, variable);
        variable->stack_number = function->stack_variables.count;
    }
    Patch patch = {.slot = add_slot(decoder, offset),
                   .index = (unsigned)variable->stack_number - 1};
    APPEND(pool, function->patches, patch);
    return patch.slot;
}

/* The result mask is that of the register, which ld and cvt fill by extension. */
void read_destination(Decoder *decoder, const Type *type, Fit fit)
{
    if (accept(&decoder->lexer, "_")) {
        add_operand(decoder, SINK_SLOT);
        if (type->bits > 64)
            add_operand(decoder, SINK_SLOT);
    } else {
        const Symbol *symbol = read_symbol(decoder);
        add_register(decoder, symbol, type, fit);
        decoder->instruction.result_mask = low_bits(symbol->type->bits);
    }
    accept(&decoder->lexer, ",");
}

/* The `|p` after a destination, if it is there. */
void read_second_destination(Decoder *decoder)
{
    uint64_t result_mask = decoder->instruction.result_mask;
    if (accept(&decoder->lexer, "|"))
        read_destination(decoder, &type_pred, EXACT);
    else
        add_operand(decoder, SINK_SLOT);
    decoder->instruction.result_mask = result_mask;
}

static void read_named_source(Decoder *decoder, const Type *type, Fit fit)
{
    Lexer *lexer = &decoder->lexer;
    Symbol *symbol = find_symbol(decoder, lexer->token);
    Patch patch;
    if (!symbol && find_special_register(lexer, &patch)) {
        patch.slot = add_slot(decoder, 0);
        APPEND(&decoder->module->pool, decoder->function->patches, patch);
        add_operand(decoder, patch.slot);
        return;
    }
    if (!symbol)
        fail(FAULT, lexer->line, "%.*s is not declared", SPELL(lexer->token));
    advance(lexer);
    if (symbol->space == REGISTER)
        add_register(decoder, symbol, type, fit);
    else
        add_operand(decoder, address_slot(decoder, symbol, read_offset(lexer)));
}

void read_source(Decoder *decoder, const Type *type, Fit fit)
{
    Lexer *lexer = &decoder->lexer;
    if (lexer->kind == NAME && !looking_at(lexer, "WARP_SZ")) {
        read_named_source(decoder, type, fit);
    } else {
        add_operand(decoder, add_slot(decoder, read_constant(NULL, lexer, type)));
        if (type->bits > 64)
            add_operand(decoder, ZERO_SLOT);
    }
    accept(lexer, ",");
}

void read_predicate_source(Decoder *decoder)
{
    if (accept(&decoder->lexer, "!"))
        decoder->instruction.flags |= NEGATED;
    read_source(decoder, &type_pred, EXACT);
}

static void read_vector(Decoder *decoder, const Type *type, unsigned count, Fit fit,
                        void (*read_element)(Decoder *, const Type *, Fit))
{
    bool has_braces = count > 1 || looking_at(&decoder->lexer, "{");
    if (has_braces)
        expect(&decoder->lexer, "{");
    for (unsigned i = 0; i < count; i++)
        read_element(decoder, type, fit);
    if (has_braces) {
        expect(&decoder->lexer, "}");
        accept(&decoder->lexer, ",");
    }
}

void read_destinations(Decoder *decoder, const Type *type, unsigned count, Fit fit)
{
    read_vector(decoder, type, count, fit, read_destination);
}

void read_sources(Decoder *decoder, const Type *type, unsigned count, Fit fit)
{
    read_vector(decoder, type, count, fit, read_source);
}

static void finish_address(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    instruction->offset = (int64_t)read_offset(&decoder->lexer);
    if (instruction->offset != (int32_t)instruction->offset)
        fail(FAULT, instruction->line, "the offset of an address must fit 32 signed bits");
    expect(&decoder->lexer, "]");
    accept(&decoder->lexer, ",");
}

/* address: [ (register | variable | constant) [+ offset] ] */
void read_address(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    const Memory *memory = &decoder->module->memory;
    bool is_wide = instruction->space == GENERIC || instruction->space == GLOBAL;
    instruction->address_bits = (uint8_t)(is_wide ? memory->address_bits : 32);
    expect(&decoder->lexer, "[");
    if (decoder->lexer.kind != NAME) {
        add_operand(decoder, add_slot(decoder, read_integer(&decoder->lexer)));
    } else {
        Symbol *symbol = read_symbol(decoder);
        uint64_t window = instruction->space == GENERIC ? window_of(memory, symbol->space) : 0;
        add_operand(decoder, symbol->space == REGISTER ? symbol->slot
                                                       : address_slot(decoder, symbol, window));
    }
    finish_address(decoder);
}

const Symbol *read_frame_address(Decoder *decoder)
{
    Lexer lexer = decoder->lexer;
    if (!accept(&lexer, "[") || lexer.kind != NAME)
        return NULL;
    const Symbol *variable = find_symbol(decoder, advance(&lexer));
    if (!variable || !variable->is_in_frame || variable->space != decoder->instruction.space)
        return NULL;
    decoder->lexer = lexer;
    add_operand(decoder, ZERO_SLOT);
    finish_address(decoder);
    return variable;
}
