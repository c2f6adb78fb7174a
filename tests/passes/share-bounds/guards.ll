define void @each_ordering(ptr %p, i32 %i, i32 %n) {
  %i1 = add nsw i32 %i, 32
  %in1 = icmp slt i32 %i1, %n
  store volatile i1 %in1, ptr %p
  %i2 = add nsw i32 %i, 64
  %in2 = icmp sle i32 %i2, %n
  store volatile i1 %in2, ptr %p
  %i3 = add nsw i32 %i, 96
  %in3 = icmp sgt i32 %i3, %n
  store volatile i1 %in3, ptr %p
  %i4 = add nsw i32 %i, 128
  %in4 = icmp sge i32 %i4, %n
  store volatile i1 %in4, ptr %p
  %i5 = add nsw i32 %i, 160
  %in5 = icmp slt i32 %i5, %n
  store volatile i1 %in5, ptr %p
  %i6 = add nsw i32 %i, 192
  %in6 = icmp slt i32 %i6, %n
  store volatile i1 %in6, ptr %p
  ret void
}

define void @without_signs(ptr %p, i32 %i, i32 %n) {
  %i1 = add nuw i32 %i, 32
  %in1 = icmp ult i32 %i1, %n
  store volatile i1 %in1, ptr %p
  %i2 = add nuw i32 %i, 64
  %in2 = icmp ult i32 %i2, %n
  store volatile i1 %in2, ptr %p
  %i3 = add nuw i32 %i, 96
  %in3 = icmp ult i32 %i3, %n
  store volatile i1 %in3, ptr %p
  %i4 = add nuw i32 %i, 128
  %in4 = icmp ult i32 %i4, %n
  store volatile i1 %in4, ptr %p
  %i5 = add nuw i32 %i, 160
  %in5 = icmp ult i32 %i5, %n
  store volatile i1 %in5, ptr %p
  %i6 = add nuw i32 %i, 192
  %in6 = icmp ult i32 %i6, %n
  store volatile i1 %in6, ptr %p
  ret void
}

define void @keep_sums_that_may_wrap(ptr %p, i32 %i, i32 %n) {
  %i1 = add nuw i32 %i, 32
  %in1 = icmp slt i32 %i1, %n
  store volatile i1 %in1, ptr %p
  %i2 = add nuw i32 %i, 64
  %in2 = icmp slt i32 %i2, %n
  store volatile i1 %in2, ptr %p
  %i3 = add nuw i32 %i, 96
  %in3 = icmp slt i32 %i3, %n
  store volatile i1 %in3, ptr %p
  %i4 = add nuw i32 %i, 128
  %in4 = icmp slt i32 %i4, %n
  store volatile i1 %in4, ptr %p
  %i5 = add nuw i32 %i, 160
  %in5 = icmp slt i32 %i5, %n
  store volatile i1 %in5, ptr %p
  %i6 = add nuw i32 %i, 192
  %in6 = icmp slt i32 %i6, %n
  store volatile i1 %in6, ptr %p
  ret void
}

define void @keep_short_row(ptr %p, i32 %i, i32 %n) {
  %i1 = add nsw i32 %i, 32
  %in1 = icmp slt i32 %i1, %n
  store volatile i1 %in1, ptr %p
  %i2 = add nsw i32 %i, 64
  %in2 = icmp slt i32 %i2, %n
  store volatile i1 %in2, ptr %p
  ret void
}
