/* Loads, stores and copies, and the checks on every access to memory. */
#include "decoder.h"
#include "machine.h"

#include <inttypes.h>
#include <string.h>

static void check_bounds(Text name, uint64_t region_size, uint64_t offset, uint64_t size)
{
    if (offset > region_size || size > region_size - offset)
        fault("out of bounds: %" PRIu64 " bytes at offset %" PRId64 " of %.*s, which has %" PRIu64,
              size, (int64_t)offset, SPELL(name), region_size);
}

static void check_alignment(Text name, uint64_t offset, uint64_t address, uint64_t size)
{
    if (address & (size - 1))
        fault("misaligned: %" PRIu64 " bytes at offset %" PRIu64 " of %.*s", size, offset,
              SPELL(name));
}

/* The non-coherent cache does not see stores, so a load through it of a byte that this launch has
 * stored to may be stale. */
static void track_coherence(Region *region, uint64_t offset, uint64_t size, Access access)
{
    if (access == WRITE) {
        if (!region->written)
            region->written = allocate(region->size);
        memset(region->written + offset, true, size);
    } else if (region->written && memchr(region->written + offset, true, size)) {
        fault("non-coherent load at offset %" PRIu64 " of %.*s, which the kernel has stored to",
              offset, SPELL(region->name));
    }
}

uint8_t *reach(Thread *thread, Space space, uint64_t address, uint64_t size, Access access)
{
    Memory *memory = thread->machine->memory;
    Space named_space = space;
    uint64_t named_address = address;
    if (space == GENERIC) {
        space = space_at(memory, address);
        address -= window_of(memory, space);
    }
    bool is_on_stack = space == PARAMETER && area_at(memory, LOCAL, address) == STACK;
    AreaName name = is_on_stack ? STACK : area_at(memory, space, address);
    if (name == AREA_COUNT)
        fault("wrong state space: 0x%" PRIx64 " is no %s address", named_address,
              space_name(named_space));
    Area *area = name == STACK ? &thread->stack : &memory->areas[name];
    Region *region = region_before(area, address);
    if (!region)
        fault("out of bounds: nothing lies at the %s address 0x%" PRIx64, space_name(space),
              address);
    uint64_t offset = address - region->address;
    check_bounds(region->name, region->size, offset, size);
    check_alignment(region->name, offset, address, size);
    if (is_on_stack && !region->is_parameter)
        fault("wrong state space: %.*s is no parameter", SPELL(region->name));
    if (access == WRITE && (name == CONSTANTS || name == KERNEL_PARAMETERS))
        fault("store to %.*s, which is read-only", SPELL(region->name));
    if (region->epoch != area->epoch)
        refresh_region(memory, area, region);
    if (space == GLOBAL && access != READ)
        track_coherence(region, offset, size, access);
    return region->bytes + offset;
}

uint64_t effective_address(const Thread *thread, const Instruction *instruction, unsigned operand)
{
    uint64_t address = get(thread, instruction, operand) + (uint64_t)instruction->offset;
    return address & low_bits(instruction->address_bits);
}

/* A .b128 element moves as two of 64 bits. */
static unsigned element_size(const Instruction *instruction)
{
    return (unsigned)smaller(instruction->type->bits, 64) / 8;
}

/* An access to a frame variable by name was checked when it was decoded. */
static uint8_t *accessed_bytes(Thread *thread, const Instruction *instruction, unsigned operand,
                               Access access)
{
    const Symbol *frame_variable = instruction->detail;
    if (frame_variable)
        return thread->frame->bytes + frame_variable->frame_offset + instruction->offset;
    /* Another thread may be waiting for this access, or this one for another's. */
    if (instruction->flags & ORDERED || thread->machine->launch->interleaves)
        thread->state = YIELDED;
    return reach(thread, instruction->space, effective_address(thread, instruction, operand),
                 instruction->count * element_size(instruction), access);
}

/* Fixed sizes let the C compiler turn each memcpy into one move. */
static void copy_element(void *to, const void *from, unsigned size)
{
    switch (size) {
    case 1: memcpy(to, from, 1); break;
    case 2: memcpy(to, from, 2); break;
    case 4: memcpy(to, from, 4); break;
    default: memcpy(to, from, 8);
    }
}

/* Only the bytes that the pragma names need exist. The others read as junk. */
static const uint8_t *used_bytes(Thread *thread, const Instruction *instruction, Access access,
                                 uint8_t bytes[32])
{
    uint64_t address = effective_address(thread, instruction, instruction->count);
    unsigned size = instruction->count * element_size(instruction);
    if (address % size != 0)
        fault("misaligned: %u bytes at 0x%" PRIx64, size, address);
    for (unsigned i = 0; i < size; i++)
        bytes[i] = instruction->used_bytes >> i & 1
                       ? *reach(thread, instruction->space, address + i, 1, access)
                       : 0xA5;
    return bytes;
}

static void load(Thread *thread, const Instruction *instruction)
{
    Access access = instruction->flags & NONCOHERENT ? READ_NONCOHERENT : READ;
    uint8_t copy[32];
    const uint8_t *bytes = instruction->used_bytes
                               ? used_bytes(thread, instruction, access, copy)
                               : accessed_bytes(thread, instruction, instruction->count, access);
    unsigned size = element_size(instruction);
    for (unsigned i = 0; i < instruction->count; i++) {
        uint64_t value = 0;
        copy_element(&value, bytes + i * size, size);
        if (instruction->type->kind == SIGNED)
            value = extend(instruction->type, value) & instruction->result_mask;
        put(thread, instruction, i, value);
    }
}

static void store(Thread *thread, const Instruction *instruction)
{
    uint8_t *bytes = accessed_bytes(thread, instruction, 0, WRITE);
    unsigned size = element_size(instruction);
    for (unsigned i = 0; i < instruction->count; i++) {
        uint64_t value = get(thread, instruction, 1 + i);
        copy_element(bytes + i * size, &value, size);
    }
}

static void take_cache_hints(Decoder *decoder)
{
    while (take_one_of(decoder,
                       ".ca .cg .cs .lu .cv .wb .wt .L1::evict_normal .L1::evict_unchanged "
                       ".L1::evict_first .L1::evict_last .L1::no_allocate "
                       ".L2::evict_normal .L2::evict_first .L2::evict_last "
                       ".L2::64B .L2::128B .L2::256B") >= 0)
        continue;
}

static void skip_cache_policy(Decoder *decoder)
{
    if (take(decoder, ".L2::cache_hint"))
        read_source(decoder, &type_u64, EXACT);
}

/* Returns the number of elements. */
static unsigned take_access_modifiers(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    instruction->space = (uint8_t)take_space(decoder);
    unsigned elements = take_vector(decoder), bits = elements * require_type(decoder, 0)->bits;
    if (take_one_of(decoder, ".volatile .relaxed .acquire .release") >= 0)
        instruction->flags |= ORDERED;
    take_one_of(decoder, ".cta .cluster .gpu .sys");
    take_one_of(decoder, ".weak .mmio");
    take_cache_hints(decoder);
    bool may_be_global = instruction->space == GLOBAL || instruction->space == GENERIC;
    if (bits < 8 || bits > (may_be_global ? 256 : 128))
        fail(FAULT, instruction->line, "no %s access has %u bits", space_name(instruction->space),
             bits);
    instruction->count = (uint8_t)(bits / 8 / element_size(instruction));
    return elements;
}

static void read_checked_address(Decoder *decoder, Access access)
{
    Instruction *instruction = &decoder->instruction;
    const Symbol *variable = read_frame_address(decoder);
    if (!variable) {
        read_address(decoder);
        return;
    }
    uint64_t offset = (uint64_t)instruction->offset;
    uint64_t size = instruction->count * element_size(instruction);
    check_bounds(variable->name, variable->size, offset, size);
    check_alignment(variable->name, offset, variable->alignment | offset, size);
    if (access == WRITE && variable->is_input)
        fault("store to %.*s, which is read-only", SPELL(variable->name));
    instruction->detail = variable;
}

static void decode_load(Decoder *decoder)
{
    if (take(decoder, ".nc") || text_is(decoder->mnemonic.opcode, "ldu"))
        decoder->instruction.flags |= NONCOHERENT;
    unsigned elements = take_access_modifiers(decoder);
    read_destinations(decoder, decoder->instruction.type, elements, OR_WIDER);
    read_checked_address(decoder, READ);
    skip_cache_policy(decoder);
}

static void decode_store(Decoder *decoder)
{
    unsigned elements = take_access_modifiers(decoder);
    read_checked_address(decoder, WRITE);
    read_sources(decoder, decoder->instruction.type, elements, OR_WIDER);
    skip_cache_policy(decoder);
}

/* The copy is done at once, which is one of the orders that a GPU may choose. Operands: the
 * destination's base and offset, the source's base, the size, and the bytes to take from the
 * source before zeros fill the rest. */
static void copy_to_shared(Thread *thread, const Instruction *instruction)
{
    uint64_t size = get(thread, instruction, 3), filled = get(thread, instruction, 4);
    if ((size != 4 && size != 8 && size != 16) || filled > size)
        fault("cp.async cannot copy %" PRIu64 " of %" PRIu64 " bytes", filled, size);
    uint32_t destination = (uint32_t)(get(thread, instruction, 0) + get(thread, instruction, 1));
    uint8_t *bytes = reach(thread, SHARED, destination, size, WRITE);
    uint64_t source = effective_address(thread, instruction, 2);
    if (filled && source % size)
        fault("misaligned: %" PRIu64 " bytes at 0x%" PRIx64, size, source);
    for (uint64_t i = 0; i < size; i++)
        bytes[i] = i < filled ? *reach(thread, GLOBAL, source + i, 1, READ) : 0;
}

static void decode_copy(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    take_cache_hints(decoder);
    require_one_of(decoder, ".shared .shared::cta");
    if (decoder->mnemonic.modifier_count)
        fail_unsupported(decoder);
    instruction->space = SHARED;
    read_address(decoder);
    add_operand(decoder, add_slot(decoder, (uint64_t)instruction->offset));
    instruction->space = GLOBAL;
    read_address(decoder);
    read_source(decoder, &type_u32, EXACT);
    if (has_operand(decoder))
        read_source(decoder, &type_u32, EXACT);
    else
        add_operand(decoder, instruction->operands[3]);
}

const Rule access_rules[] = {
    {"ld", .execute = load, .decode = decode_load},
    {"ldu", .execute = load, .decode = decode_load},
    {"st", .execute = store, .decode = decode_store},
    {"cp.async.global", .execute = copy_to_shared, .decode = decode_copy},
    {0},
};
