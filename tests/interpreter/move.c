/* mov with its packing and unpacking, the clocks, and the conversion of addresses. */
#include "decoder.h"
#include "machine.h"

#include <string.h>

static uint64_t copy(const Inputs *in)
{
    return in->a;
}

/* Treats the operands as two lists of pieces of the same bits: `count` destinations, then
 * `variant` sources. */
static void repack(Thread *thread, const Instruction *instruction)
{
    uint8_t bytes[16];
    unsigned size = instruction->type->bits / 8;
    unsigned source_size = size / instruction->variant, result_size = size / instruction->count;
    for (unsigned i = 0; i < instruction->variant; i++) {
        uint64_t piece = get(thread, instruction, instruction->count + i);
        memcpy(bytes + i * source_size, &piece, source_size);
    }
    for (unsigned i = 0; i < instruction->count; i++) {
        uint64_t piece = 0;
        memcpy(&piece, bytes + i * result_size, result_size);
        put(thread, instruction, i, piece);
    }
}

/* Time is the number of instructions executed. */
static void read_clock(Thread *thread, const Instruction *instruction)
{
    uint64_t time = thread->machine->steps + (junk(thread->machine->memory->seed) >> 20);
    put_result(thread, instruction, time >> instruction->variant);
}

static bool accept_clock(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    if (accept(lexer, "%clock_hi") || accept(lexer, "%globaltimer_hi"))
        decoder->instruction.variant = 32;
    else if (!accept(lexer, "%clock") && !accept(lexer, "%clock64") &&
             !accept(lexer, "%globaltimer") && !accept(lexer, "%globaltimer_lo"))
        return false;
    return true;
}

static void read_pieces(Decoder *decoder, void (*read)(Decoder *, const Type *, unsigned, Fit))
{
    const Type *type = require_type(decoder, 0);
    unsigned count = vector_length(decoder);
    if (count > 1)
        type = type->bits % count ? NULL : bits_type(type->bits / count);
    if (!type)
        fail_unsupported(decoder);
    read(decoder, type, count > 1 ? count : 1, EXACT);
}

static void decode_move(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    if (decoder->mnemonic.modifier_count)
        fail_unsupported(decoder);
    read_pieces(decoder, read_destinations);
    instruction->count = (uint8_t)decoder->operand_count;
    if (accept_clock(decoder)) {
        instruction->execute = read_clock;
        return;
    }
    read_pieces(decoder, read_sources);
    instruction->variant = (uint8_t)(decoder->operand_count - instruction->count);
    if (decoder->operand_count == 2)
        instruction->compute = copy;
    else
        instruction->execute = repack;
}

/* Converting a stray address is harmless; using the result is the fault. From sm_90 on a shared
 * address has only 32 bits, either way. */
static uint64_t move_address(const Inputs *in)
{
    uint64_t window = (uint64_t)in->instruction->offset;
    uint64_t mask = in->instruction->space == SHARED ? UINT32_MAX : UINT64_MAX;
    bool is_from_generic = in->instruction->variant;
    return is_from_generic ? (in->a - window) & mask : window + (in->a & mask);
}

static void decode_convert_address(Decoder *decoder)
{
    const Memory *memory = &decoder->module->memory;
    if (decoder->instruction.type->bits != memory->address_bits)
        fail(FAULT, decoder->instruction.line, "cvta must have the module's address size");
    decoder->instruction.space = (uint8_t)take_space(decoder);
    decoder->instruction.offset = (int64_t)window_of(memory, decoder->instruction.space);
    decoder->instruction.variant = take(decoder, ".to");
}

/* Kernel parameters lie within the global window. */
static void is_in_space(Thread *thread, const Instruction *instruction)
{
    const Memory *memory = thread->machine->memory;
    Space space = space_at(memory, get(thread, instruction, 1));
    put_result(thread, instruction,
               space == instruction->space || (space == PARAMETER && instruction->space == GLOBAL));
}

static void decode_is_in_space(Decoder *decoder)
{
    decoder->instruction.space = (uint8_t)take_space(decoder);
    read_source(decoder, &type_u32, OR_WIDER);
}

const Rule move_rules[] = {
    {"mov", .decode = decode_move},
    {"cvta", "tt", .compute = move_address, .decode = decode_convert_address},
    {"isspacep", "p", .execute = is_in_space, .decode = decode_is_in_space},
    {0},
};
