/* The numbers of the DWARF standard that ptxc reads or writes, under the standard's names. */
#ifndef PTXC_DEBUG_DWARF_H
#define PTXC_DEBUG_DWARF_H

/* Those that metadata may spell by name are in lists, from which the text reader makes tables. */
/* clang-format off */
#define DWARF_TAGS(X)                                                                              \
    X(member, 0x0D) X(structure_type, 0x13) X(pointer_type, 0x0F) X(typedef, 0x16)                 \
    X(const_type, 0x26) X(array_type, 0x01) X(class_type, 0x02) X(enumeration_type, 0x04)          \
    X(formal_parameter, 0x05) X(imported_declaration, 0x08) X(lexical_block, 0x0B)                 \
    X(reference_type, 0x10) X(compile_unit, 0x11) X(subroutine_type, 0x15) X(union_type, 0x17)     \
    X(unspecified_parameters, 0x18) X(variant, 0x19) X(inheritance, 0x1C)                          \
    X(inlined_subroutine, 0x1D) X(ptr_to_member_type, 0x1F) X(subrange_type, 0x21)                 \
    X(base_type, 0x24) X(enumerator, 0x28) X(subprogram, 0x2E) X(template_type_parameter, 0x2F)    \
    X(template_value_parameter, 0x30) X(variant_part, 0x33) X(variable, 0x34)                      \
    X(volatile_type, 0x35) X(restrict_type, 0x37) X(namespace, 0x39) X(imported_module, 0x3A)      \
    X(unspecified_type, 0x3B) X(rvalue_reference_type, 0x42) X(template_alias, 0x43)               \
    X(atomic_type, 0x47) X(immutable_type, 0x4B) X(GNU_template_template_param, 0x4106)            \
    X(GNU_template_parameter_pack, 0x4107)

#define DWARF_ENCODINGS(X)                                                                         \
    X(address, 1) X(boolean, 2) X(complex_float, 3) X(float, 4) X(signed, 5) X(signed_char, 6)     \
    X(unsigned, 7) X(unsigned_char, 8) X(signed_fixed, 13) X(unsigned_fixed, 14) X(UTF, 16)

#define DWARF_LANGUAGES(X)                                                                         \
    X(C89, 0x01) X(C, 0x02) X(C_plus_plus, 0x04) X(Fortran77, 0x07) X(Fortran90, 0x08)             \
    X(C99, 0x0C) X(Ada95, 0x0D) X(Fortran95, 0x0E) X(D, 0x13) X(Python, 0x14) X(OpenCL, 0x15)      \
    X(Go, 0x16) X(Haskell, 0x18) X(C_plus_plus_03, 0x19) X(C_plus_plus_11, 0x1A) X(OCaml, 0x1B)    \
    X(Rust, 0x1C) X(C11, 0x1D) X(Swift, 0x1E) X(Julia, 0x1F) X(C_plus_plus_14, 0x21)               \
    X(Fortran03, 0x22) X(Fortran08, 0x23) X(Zig, 0x27) X(C_plus_plus_17, 0x2A)                     \
    X(C_plus_plus_20, 0x2B) X(C17, 0x2C) X(Fortran18, 0x2D) X(HIP, 0x30) X(C_sharp, 0x32)          \
    X(Mojo, 0x33) X(OpenCL_CPP, 0x37) X(CPP_for_OpenCL, 0x38) X(SYCL, 0x39)

#define DWARF_OPERATIONS(X)                                                                        \
    X(LLVM_fragment, 0x1000) X(stack_value, 0x9F) X(plus_uconst, 0x23) X(deref, 0x06)              \
    X(LLVM_convert, 0x1001) X(addr, 0x03) X(constu, 0x10) X(consts, 0x11) X(dup, 0x12)             \
    X(swap, 0x16) X(xderef, 0x18) X(minus, 0x1C) X(plus, 0x22) X(regx, 0x90) X(bregx, 0x92)        \
    X(shl, 0x24) X(shr, 0x25) X(shra, 0x26) X(piece, 0x93) X(call_frame_cfa, 0x9C)
/* clang-format on */

#define X(name, number) DW_TAG_##name = (number),
enum { DWARF_TAGS(X) };
#undef X
#define X(name, number) DW_ATE_##name = (number),
enum { DWARF_ENCODINGS(X) };
#undef X
#define X(name, number) DW_LANG_##name = (number),
enum { DWARF_LANGUAGES(X) };
#undef X
#define X(name, number) DW_OP_##name = (number),
enum { DWARF_OPERATIONS(X) };
#undef X

typedef enum {
    DW_AT_location = 0x02,
    DW_AT_name = 0x03,
    DW_AT_byte_size = 0x0B,
    DW_AT_bit_offset = 0x0C,
    DW_AT_bit_size = 0x0D,
    DW_AT_stmt_list = 0x10,
    DW_AT_low_pc = 0x11,
    DW_AT_high_pc = 0x12,
    DW_AT_language = 0x13,
    DW_AT_discr = 0x15,
    DW_AT_discr_value = 0x16,
    DW_AT_import = 0x18,
    DW_AT_comp_dir = 0x1B,
    DW_AT_const_value = 0x1C,
    DW_AT_containing_type = 0x1D,
    DW_AT_inline = 0x20,
    DW_AT_lower_bound = 0x22,
    DW_AT_producer = 0x25,
    DW_AT_prototyped = 0x27,
    DW_AT_upper_bound = 0x2F,
    DW_AT_abstract_origin = 0x31,
    DW_AT_accessibility = 0x32,
    DW_AT_address_class = 0x33,
    DW_AT_artificial = 0x34,
    DW_AT_count = 0x37,
    DW_AT_data_member_location = 0x38,
    DW_AT_decl_file = 0x3A,
    DW_AT_decl_line = 0x3B,
    DW_AT_declaration = 0x3C,
    DW_AT_encoding = 0x3E,
    DW_AT_external = 0x3F,
    DW_AT_frame_base = 0x40,
    DW_AT_specification = 0x47,
    DW_AT_type = 0x49,
    DW_AT_virtuality = 0x4C,
    DW_AT_vtable_elem_location = 0x4D,
    DW_AT_ranges = 0x55,
    DW_AT_call_column = 0x57,
    DW_AT_call_file = 0x58,
    DW_AT_call_line = 0x59,
    DW_AT_enum_class = 0x6D,
    DW_AT_export_symbols = 0x89,
    DW_AT_MIPS_linkage_name = 0x2007,
    DW_AT_GNU_vector = 0x2107,
} AttributeName;

typedef enum {
    DW_FORM_addr = 0x01,
    DW_FORM_data2 = 0x05,
    DW_FORM_data4 = 0x06,
    DW_FORM_data8 = 0x07,
    DW_FORM_string = 0x08,
    DW_FORM_block = 0x09,
    DW_FORM_block1 = 0x0A,
    DW_FORM_data1 = 0x0B,
    DW_FORM_flag = 0x0C,
    DW_FORM_sdata = 0x0D,
    DW_FORM_udata = 0x0F,
    DW_FORM_ref4 = 0x13,
} Form;

enum { DW_ACCESS_public = 1, DW_ACCESS_protected, DW_ACCESS_private };
enum { DW_VIRTUALITY_virtual = 1, DW_VIRTUALITY_pure_virtual };
enum { DW_INL_inlined = 1 };

/* NVIDIA's values of DW_AT_address_class. */
typedef enum {
    CLASS_REGISTER = 2,
    CLASS_CONSTANT = 4,
    CLASS_GLOBAL = 5,
    CLASS_LOCAL = 6,
    CLASS_PARAMETER = 7,
    CLASS_SHARED = 8,
    CLASS_GENERIC = 12,
} AddressClass;

#endif
