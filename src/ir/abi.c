#include "ir/abi.h"

enum { MOST_SLOT_ALIGN = 128 };

static Slot scalar_slot(Type scalar)
{
    uint32_t size = type_bits(scalar) / 8;
    return (Slot){.size = size, .align = size, .scalar = scalar};
}

/* A kernel's integers take the fewest bytes, since the host lays them out. A device function's
 * take at least a word. */
static Slot integer_slot(uint32_t bits, bool is_kernel)
{
    uint32_t least = is_kernel ? 8 : 32;
    return scalar_slot(type_integer(max_u32((uint32_t)ceil_power_of_two(bits), least)));
}

/* The host lays a kernel's parameters out by the alignment that was asked for, however great. */
static Slot bytes_slot(const Types *types, Type type, uint32_t least_align, uint32_t exact_align,
                       bool is_kernel)
{
    uint32_t natural = min_u32(type_align(types, type), MOST_SLOT_ALIGN);
    uint32_t align = exact_align ? exact_align : max_u32(natural, least_align);
    return (Slot){.size = type_size(types, type),
                  .align = is_kernel ? align : min_u32(align, MOST_SLOT_ALIGN)};
}

static uint32_t promised_align(const Types *types, const Parameter *parameter)
{
    return parameter->align ? parameter->align
                            : min_u32(type_align(types, parameter->pointee), MOST_SLOT_ALIGN);
}

bool abi_is_underaligned(const Types *types, const Parameter *parameter)
{
    return parameter->slot_align && (parameter->passing & PASS_BY_VALUE) &&
           parameter->slot_align < promised_align(types, parameter);
}

/* A byval argument is read in place, so a device function's slot must have the alignment that its
 * pointer promises. A kernel's slot has the alignment that the host gives it. */
static uint32_t by_value_exact_align(const Types *types, const Parameter *parameter, bool is_kernel)
{
    if (!parameter->slot_align || is_kernel)
        return parameter->slot_align;
    return max_u32(parameter->slot_align, promised_align(types, parameter));
}

Slot abi_slot(const Types *types, const Parameter *parameter, bool is_kernel)
{
    if (parameter->passing & PASS_BY_VALUE)
        return bytes_slot(types, parameter->pointee, parameter->align,
                          by_value_exact_align(types, parameter, is_kernel), is_kernel);
    Type type = type_without_pointers(types, parameter->type);
    if (!type_is_sized(type))
        return (Slot){.align = 1};
    if (type == TYPE_F32 || type == TYPE_F64)
        return scalar_slot(type);
    if (type_is_narrow_integer(type))
        return integer_slot(type_bits(type), is_kernel);
    return bytes_slot(types, parameter->type, 1, parameter->slot_align, is_kernel);
}

Slot abi_parameter_slot(const Types *types, const Signature *signature, uint32_t index,
                        bool is_kernel)
{
    Parameter rest = {.type = type_pointer(0)};
    return abi_slot(types, index < signature->fixed_count ? &signature->parameters[index] : &rest,
                    is_kernel);
}
