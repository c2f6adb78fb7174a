/* Instructions that the lanes of a warp execute together. Each lane waits at the instruction; when
 * all have come, the operation runs once for the group. */
#ifndef PTXRUN_WARP_H
#define PTXRUN_WARP_H

#include "decoder.h"
#include "machine.h"

/* The group's lanes may stand at different instructions of the same kind. */
typedef struct Group {
    Thread *warp;
    uint32_t members;
} Group;

typedef struct WarpOperation {
    void (*run)(const Group *group);
} WarpOperation;

#define EACH(lane, group)                             \
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) \
        if ((group)->members >> lane & 1)

/* Makes the instruction wait for the lanes in the slot's mask, and then run the operation. */
void gather_lanes(Decoder *decoder, Slot member_mask, const WarpOperation *operation);

static inline uint64_t lane_operand(const Group *group, unsigned lane, unsigned operand)
{
    return get(&group->warp[lane], group->warp[lane].current, operand);
}

static inline void set_lane_operand(const Group *group, unsigned lane, unsigned operand,
                                    uint64_t value)
{
    put(&group->warp[lane], group->warp[lane].current, operand, value);
}

static inline unsigned first_lane(const Group *group)
{
    return (unsigned)__builtin_ctz(group->members);
}

static inline const Instruction *instruction_of(const Group *group)
{
    return group->warp[first_lane(group)].current;
}

#endif
