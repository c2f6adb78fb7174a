; ptxc --arch sm_90
; A function that the front end inlined into a kernel.
define ptx_kernel void @kernel(ptr addrspace(1) %p) !dbg !4 {
  %x = load float, ptr addrspace(1) %p, !dbg !7
  %square = fmul float %x, %x, !dbg !9
  store float %square, ptr addrspace(1) %p, !dbg !10
  ret void, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernel.cu", directory: "/src")
!2 = !DIFile(filename: "square.h", directory: "/src")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "kernel", file: !1, line: 10, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "square", linkageName: "_Z6squaref", file: !2, line: 2, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DISubroutineType(types: !{})
!7 = !DILocation(line: 11, column: 5, scope: !4)
!8 = distinct !DILocation(line: 12, column: 9, scope: !4)
!9 = !DILocation(line: 3, column: 14, scope: !5, inlinedAt: !8)
!10 = !DILocation(line: 13, column: 1, scope: !4)
