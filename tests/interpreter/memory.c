/* Lays out the address spaces and keeps their regions. */
#include "memory.h"

#include <stdlib.h>
#include <string.h>

enum { GAP = 512, WINDOW = 0x20000000 };

/* Shared memory starts near zero, as on a GPU, so that an address a little below it wraps. */
static const struct {
    Space space;
    uint32_t start, end;
} layout[AREA_COUNT] = {
    [STATIC_SHARED] = {SHARED, 0x00000000, 0x02000000},
    [DYNAMIC_SHARED] = {SHARED, 0x02000000, 0x03000000},
    [KERNEL_PARAMETERS] = {PARAMETER, 0x03000000, 0x04000000},
    [CONSTANTS] = {CONSTANT, 0x04000000, 0x08000000},
    [STACK] = {LOCAL, 0x08000000, 0x10000000},
    [CODE] = {REGISTER, 0x10000000, 0x20000000},
    [GLOBAL_VARIABLES] = {GLOBAL, 0x40000000, 0x60000000},
    [HEAP] = {GLOBAL, 0x60000000, 0x80000000},
    [BUFFERS] = {GLOBAL, 0x80000000, 0xF0000000},
};

/* Generic addresses use the upper half of a 64-bit pointer, so that dropping it shows. */
static uint64_t generic_base(const Memory *memory)
{
    return memory->address_bits == 64 ? UINT64_C(0x7F1200000000) : 0;
}

void memory_start(Memory *memory, unsigned address_bits, uint64_t seed)
{
    *memory = (Memory){.address_bits = address_bits, .seed = seed};
    for (AreaName name = 0; name < AREA_COUNT; name++) {
        Area *area = &memory->areas[name];
        uint64_t base = layout[name].space == GLOBAL ? generic_base(memory) : 0;
        uint64_t shift = name == BUFFERS ? 0 : seed % 16 * 0x11000;
        area->start = area->next = base + layout[name].start + shift;
        area->end = base + layout[name].end;
    }
}

void memory_free(Memory *memory)
{
    for (AreaName name = 0; name < AREA_COUNT; name++)
        drop_regions_from(&memory->areas[name], memory->areas[name].start);
    pool_free(&memory->pool);
}

Region *place_region(Memory *memory, Area *area, Text name, uint64_t size, uint64_t alignment,
                     uint8_t *bytes)
{
    uint64_t address = round_up(area->next + GAP, 2 * alignment) + alignment;
    if (address > area->end || size > area->end - address)
        fail(FAULT, 0, "no room for %.*s, of %llu bytes", SPELL(name), (unsigned long long)size);
    area->next = address + size;
    Region region = {.name = name, .address = address, .size = size, .bytes = bytes};
    region.owns_bytes = !bytes;
    region.epoch = bytes ? area->epoch : area->epoch - 1;
    APPEND(&memory->pool, area->regions, region);
    return &area->regions.items[area->regions.count - 1];
}

void drop_regions_from(Area *area, uint64_t address)
{
    for (; area->regions.count; area->regions.count--) {
        Region *last = &area->regions.items[area->regions.count - 1];
        if (last->address < address)
            break;
        if (last->owns_bytes)
            free(last->bytes);
        free(last->written);
    }
    area->next = address;
}

Region *region_before(Area *area, uint64_t address)
{
    Region *regions = area->regions.items;
    size_t low = 0, high = area->regions.count;
    if (area->last_hit < high &&
        address - regions[area->last_hit].address < regions[area->last_hit].size)
        return &regions[area->last_hit];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (regions[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return NULL;
    area->last_hit = low - 1;
    return &regions[low - 1];
}

/* Resetting on first touch keeps a launch cheap in a module with many variables. */
void refresh_region(const Memory *memory, const Area *area, Region *region)
{
    if (region->epoch == area->epoch)
        return;
    region->epoch = area->epoch;
    if (!region->bytes)
        region->bytes = allocate(region->size);
    if (region->initial)
        memcpy(region->bytes, region->initial, region->size);
    else
        fill_with_junk(region->bytes, region->size, memory->seed + region->address);
    free(region->written);
    region->written = NULL;
}

uint64_t window_of(const Memory *memory, Space space)
{
    return space == GLOBAL || space == GENERIC ? 0 : generic_base(memory) + WINDOW;
}

static AreaName area_at_offset(uint64_t offset)
{
    AreaName name = 0;
    while (name < AREA_COUNT && (offset < layout[name].start || offset >= layout[name].end))
        name++;
    return name;
}

AreaName area_at(const Memory *memory, Space space, uint64_t address)
{
    AreaName name = area_at_offset(address - (space == GLOBAL ? generic_base(memory) : 0));
    return name != AREA_COUNT && layout[name].space == space ? name : AREA_COUNT;
}

Space space_at(const Memory *memory, uint64_t address)
{
    AreaName name = area_at_offset(address - generic_base(memory) - WINDOW);
    return name < CODE ? layout[name].space : GLOBAL;
}

const char *space_name(Space space)
{
    static const char *const names[] = {"generic", ".global", ".shared", ".const",
                                        ".local",  ".param",  ".reg"};
    return names[space];
}
