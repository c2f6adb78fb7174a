define i32 @span_of_ordered_ends(i32 %low, i32 %high) {
entry:
  %ordered = icmp slt i32 %low, %high
  br i1 %ordered, label %halve, label %done
halve:
  %span = sub nsw i32 %high, %low
  %half = sdiv i32 %span, 2
  ret i32 %half
done:
  ret i32 0
}

define i32 @keep_span_that_may_wrap(i32 %low, i32 %high) {
entry:
  %ordered = icmp slt i32 %low, %high
  br i1 %ordered, label %halve, label %done
halve:
  %span = sub i32 %high, %low
  %half = sdiv i32 %span, 2
  ret i32 %half
done:
  ret i32 0
}
