; Each form of debug record and of expression, in two compile units. The lines that tests stop at are
; 10, 11, 12 and 30.
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) global [2 x i32] [i32 3, i32 4], !dbg !60
@unused = internal addrspace(1) global i32 9, !dbg !62

define ptx_kernel void @start(ptr %out, i32 %n) !dbg !10 {
entry:
  %shape = alloca [12 x i8], align 4
  %slot = alloca ptr, align 8
  %tracked = alloca i32, align 4, !DIAssignID !70
    #dbg_assign(i1 poison, !28, !DIExpression(), !70, ptr %tracked, !DIExpression(), !40)
    #dbg_declare(ptr %shape, !20, !DIExpression(), !40)
    #dbg_declare(ptr %slot, !21, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 4), !40)
    #dbg_value(i32 %n, !22, !DIExpression(), !40)
  store i32 1, ptr %shape, align 4, !dbg !40
  %side = getelementptr i8, ptr %shape, i64 4, !dbg !40
  store i32 %n, ptr %side, align 4, !dbg !40
  store ptr %shape, ptr %slot, align 8, !dbg !40
  store i32 77, ptr %tracked, align 4, !dbg !40, !DIAssignID !71
    #dbg_assign(i32 77, !28, !DIExpression(), !71, ptr %tracked, !DIExpression(), !40)
  br label %first, !dbg !40

second:
    #dbg_value(i32 %square, !23, !DIExpression(), !40)
    #dbg_value(i32 poison, !24, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !40)
    #dbg_value(!DIArgList(i32 %n, i32 %square), !25, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !40)
    #dbg_assign(i32 78, !28, !DIExpression(), !72, ptr %tracked, !DIExpression(), !40)
  store volatile i32 %square, ptr %out, align 4, !dbg !42
  call void @other(ptr %out, i32 %n), !dbg !43
  ret void, !dbg !43

first:
  %square = mul i32 %n, %n, !dbg !40
  %odd = trunc i32 %square to i13, !dbg !40
  %is_small = icmp ult i32 %n, 200, !dbg !40
    #dbg_value(i32 %n, !24, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !40)
    #dbg_value(float 2.5, !24, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !40)
    #dbg_value(i32 %n, !25, !DIExpression(DW_OP_constu, 3, DW_OP_minus, DW_OP_stack_value), !40)
    #dbg_value(i13 %odd, !26, !DIExpression(), !40)
    #dbg_value(i1 %is_small, !27, !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value), !40)
  store volatile i32 %n, ptr %out, align 4, !dbg !41
  br label %second, !dbg !41
}

define void @other(ptr %out, i32 %n) noinline !dbg !50 {
    #dbg_value(i32 %n, !51, !DIExpression(), !52)
  store volatile i32 %n, ptr %out, align 4, !dbg !52
  ret void, !dbg !52
}

!llvm.dbg.cu = !{!0, !5}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, producer: "a test", emissionKind: FullDebug, globals: !{!60, !62, !64})
!1 = !DIFile(filename: "records.rs", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "i32", size: 32, encoding: DW_ATE_signed)
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DICompileUnit(language: DW_LANG_C99, file: !6, emissionKind: FullDebug)
!6 = !DIFile(filename: "other.c", directory: "/src")
!7 = !DIBasicType(name: "f32", size: 32, encoding: DW_ATE_float)
!8 = !DIBasicType(name: "i13", size: 16, encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!10 = distinct !DISubprogram(name: "start", scope: !11, file: !1, line: 8, type: !4, scopeLine: 9, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DINamespace(name: "crate", scope: null)

!20 = !DILocalVariable(name: "shape", scope: !10, file: !1, line: 10, type: !30)
!21 = !DILocalVariable(name: "captured", scope: !10, file: !1, line: 10, type: !3)
!22 = !DILocalVariable(name: "n", arg: 2, scope: !10, file: !1, line: 8, type: !3)
!23 = !DILocalVariable(name: "square", scope: !10, file: !1, line: 10, type: !3)
!24 = !DILocalVariable(name: "pair", scope: !10, file: !1, line: 10, type: !37)
!25 = !DILocalVariable(name: "less", scope: !10, file: !1, line: 10, type: !3)
!26 = !DILocalVariable(name: "odd", scope: !10, file: !1, line: 10, type: !8)
!27 = !DILocalVariable(name: "is_small", scope: !10, file: !1, line: 10, type: !9)
!28 = !DILocalVariable(name: "tracked", scope: !10, file: !1, line: 10, type: !3)

!30 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", scope: !11, size: 96, elements: !{!31})
!31 = distinct !DICompositeType(tag: DW_TAG_variant_part, scope: !30, size: 96, elements: !{!33, !34}, discriminator: !32)
!32 = !DIDerivedType(tag: DW_TAG_member, scope: !30, baseType: !3, size: 32, flags: DIFlagArtificial)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "Point", scope: !31, baseType: !35, size: 96, extraData: i32 0)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "Square", scope: !31, baseType: !36, size: 96, extraData: i32 1)
!35 = !DICompositeType(tag: DW_TAG_structure_type, name: "Point", scope: !30, size: 96, elements: !{})
!36 = !DICompositeType(tag: DW_TAG_structure_type, name: "Square", scope: !30, size: 96, elements: !{!38})
!37 = !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", size: 64, elements: !{!39, !DIDerivedType(tag: DW_TAG_member, name: "weight", baseType: !7, size: 32, offset: 32)})
!38 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !36, baseType: !3, size: 32, offset: 32)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "count", baseType: !3, size: 32)

!40 = !DILocation(line: 10, column: 1, scope: !10)
!41 = !DILocation(line: 11, column: 1, scope: !10)
!42 = !DILocation(line: 12, column: 1, scope: !10)
!43 = !DILocation(line: 13, column: 1, scope: !10)

!50 = distinct !DISubprogram(name: "other", scope: !6, file: !6, line: 29, type: !4, scopeLine: 29, spFlags: DISPFlagDefinition, unit: !5)
!51 = !DILocalVariable(name: "given", arg: 2, scope: !50, file: !6, line: 29, type: !3)
!52 = !DILocation(line: 30, column: 1, scope: !50)

!60 = !DIGlobalVariableExpression(var: !61, expr: !DIExpression())
!61 = distinct !DIGlobalVariable(name: "table", scope: !11, file: !1, line: 1, type: !66, isLocal: false, isDefinition: true)
!62 = !DIGlobalVariableExpression(var: !63, expr: !DIExpression())
!63 = distinct !DIGlobalVariable(name: "unused", scope: !11, file: !1, line: 2, type: !3, isLocal: true, isDefinition: true)
!64 = !DIGlobalVariableExpression(var: !65, expr: !DIExpression(DW_OP_constu, 12, DW_OP_stack_value))
!65 = distinct !DIGlobalVariable(name: "folded", scope: !11, file: !1, line: 3, type: !3, isLocal: true, isDefinition: true)
!66 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, elements: !{!DISubrange(count: 2)})

!70 = distinct !DIAssignID()
!71 = distinct !DIAssignID()
!72 = distinct !DIAssignID()
