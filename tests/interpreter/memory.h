/* The address map. Every variable, buffer and allocation is a region with its own bounds. */
#ifndef PTXRUN_MEMORY_H
#define PTXRUN_MEMORY_H

#include "base.h"

typedef enum Space { GENERIC, GLOBAL, SHARED, CONSTANT, LOCAL, PARAMETER, REGISTER } Space;

/* No two areas share an address, and only a global address is also its own generic address.
 * So a missing or a needless cvta gives an address that nothing answers to. */
typedef enum AreaName {
    STATIC_SHARED,
    DYNAMIC_SHARED,
    KERNEL_PARAMETERS,
    CONSTANTS,
    STACK,
    CODE,
    GLOBAL_VARIABLES,
    HEAP,
    BUFFERS,
    AREA_COUNT
} AreaName;

typedef struct Region {
    Text name;
    uint64_t address, size;
    uint8_t *bytes;
    uint8_t *written;       /* for global memory: which bytes this launch has stored to */
    const uint8_t *initial; /* what a reset puts in `bytes`; junk if null */
    uint64_t epoch;         /* when that differs from the area's, the region is due a reset */
    bool is_parameter;      /* a device function's, which ld.param reaches on the stack */
    bool owns_bytes;
} Region;

typedef struct Area {
    ARRAY(Region) regions; /* by rising address */
    size_t last_hit;
    uint64_t start, next, end, epoch;
} Area;

typedef struct Memory {
    Pool pool;
    unsigned address_bits;
    uint64_t seed;          /* of junk, and of where everything but the buffers lies */
    Area areas[AREA_COUNT]; /* each thread has its own copy of the STACK area */
} Memory;

void memory_start(Memory *memory, unsigned address_bits, uint64_t seed);
void memory_free(Memory *memory);

/* A region at an address with exactly the given alignment. Without `bytes`, it gets its own. */
Region *place_region(Memory *memory, Area *area, Text name, uint64_t size, uint64_t alignment,
                     uint8_t *bytes);
void drop_regions_from(Area *area, uint64_t address);
Region *region_before(Area *area, uint64_t address);
void refresh_region(const Memory *memory, const Area *area, Region *region);

/* What cvta adds to an address in the space. */
uint64_t window_of(const Memory *memory, Space space);
/* The area that an address in the space falls in, or AREA_COUNT. */
AreaName area_at(const Memory *memory, Space space, uint64_t address);
/* The space that a generic address falls in. */
Space space_at(const Memory *memory, uint64_t address);
const char *space_name(Space space);

#endif
