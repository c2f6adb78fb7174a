define i32 @index_put_together_again(i32 %base, i32 %i, i32 %n) {
  %row = sdiv i32 %i, %n
  %column = srem i32 %i, %n
  %start = mul nsw i32 %row, %n
  %moved = add nsw i32 %base, %start
  %index = add nsw i32 %moved, %column
  ret i32 %index
}
