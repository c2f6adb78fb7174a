define i8 @byte_of_zero_or_one(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %then, label %done
then:
  store i8 0, ptr %p
  %byte = zext i1 %d to i8
  br label %done
done:
  %flag = phi i8 [ 1, %entry ], [ %byte, %then ]
  ret i8 %flag
}

define i8 @keep_byte_that_may_be_two(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %then, label %done
then:
  store i8 0, ptr %p
  %byte = zext i1 %d to i8
  br label %done
done:
  %flag = phi i8 [ 2, %entry ], [ %byte, %then ]
  ret i8 %flag
}
