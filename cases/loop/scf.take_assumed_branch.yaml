description: scf.take_assumed_branch replaces an scf.if by one of its branches, on the user's word.
respell: true
cases:
  takes-the-then-branch:
    description: The condition always holds here, so the numbers stay the same.
    payload: &guarded |
      func.func @guarded(%a: f32, %b: f32) -> f32 {
        %is_number = arith.cmpf ord, %a, %b : f32
        %r = scf.if %is_number -> f32 {
          %sum = arith.addf %a, %b : f32
          scf.yield %sum : f32
        } else {
          %difference = arith.subf %a, %b : f32
          scf.yield %difference : f32
        }
        return %r : f32
      }
    transform: |
      %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.scf.take_assumed_branch %if : (!transform.any_op) -> ()
    check: |
      CHECK-NOT: scf.if
      CHECK: %[[SUM:.+]] = arith.addf
      CHECK-NEXT: return %[[SUM]]
    execute: true

  takes-the-else-branch:
    payload: *guarded
    transform: |
      %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.scf.take_assumed_branch %if take_else_branch : (!transform.any_op) -> ()
    check: |
      CHECK-NOT: scf.if
      CHECK: %[[DIFFERENCE:.+]] = arith.subf
      CHECK-NEXT: return %[[DIFFERENCE]]

  refuses-a-missing-else-branch:
    payload: |
      func.func @maybe_store(%wanted: i1, %value: f32, %out: memref<f32>) {
        scf.if %wanted {
          memref.store %value, %out[] : memref<f32>
        }
        return
      }
    transform: |
      %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.scf.take_assumed_branch %if take_else_branch : (!transform.any_op) -> ()
    diagnostics:
      - at: transform.scf.take_assumed_branch
        error: requires an scf.if op with a single-block `else` region
