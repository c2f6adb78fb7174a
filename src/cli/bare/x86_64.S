/* What C cannot say: entry points, system calls and long jumps. */
#include <sys/syscall.h>

#define FUNCTION(name) .globl name; .type name, @function; name:

    .text

FUNCTION(_start)
    xor %ebp, %ebp
    mov %rsp, %rdi
    call start_program

FUNCTION(kernel_call)
    mov %rdi, %rax
    mov %rsi, %rdi
    mov %rdx, %rsi
    mov %rcx, %rdx
    mov %r8, %r10
    mov %r9, %r8
    mov 8(%rsp), %r9
    syscall
    ret

FUNCTION(kernel_start_thread)
    mov %rcx, %r9               /* the new thread starts with a copy of %r8 and %r9 */
    mov %rdx, %r10
    mov $SYS_clone, %eax
    syscall
    test %eax, %eax
    jz 1f
    ret
1:  xor %ebp, %ebp
    mov %r8, %rdi
    call *%r9
    xor %edi, %edi
    mov $SYS_exit, %eax
    syscall

FUNCTION(kernel_resume)
    mov $SYS_rt_sigreturn, %rax
    syscall

FUNCTION(_setjmp)
    mov %rbx, (%rdi)
    mov %rbp, 8(%rdi)
    mov %r12, 16(%rdi)
    mov %r13, 24(%rdi)
    mov %r14, 32(%rdi)
    mov %r15, 40(%rdi)
    mov %rsp, 48(%rdi)
    mov (%rsp), %rax
    mov %rax, 56(%rdi)
    xor %eax, %eax
    ret

FUNCTION(longjmp)
    mov (%rdi), %rbx
    mov 8(%rdi), %rbp
    mov 16(%rdi), %r12
    mov 24(%rdi), %r13
    mov 32(%rdi), %r14
    mov 40(%rdi), %r15
    mov 48(%rdi), %rsp
    pop %rax                    /* as the return from _setjmp did */
    mov %esi, %eax
    jmp *56(%rdi)

    .section .note.GNU-stack, "", @progbits
