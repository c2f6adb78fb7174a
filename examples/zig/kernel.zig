export fn double(values: [*]addrspace(.global) f32) callconv(.kernel) void {
    values[@workItemId(0)] *= 2;
}
