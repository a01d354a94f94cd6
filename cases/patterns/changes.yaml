# Changes of the pattern sets, of the smaller extensions and of their payload dialects, oldest first. docs/changes.md describes the keys.
shared:
  nothing: &nothing "func.func private @f()"

changes:
  bufferization-casts-name-both-types:
    title: bufferization.to_tensor and to_memref name the tensor type as well as the memref type
    since: 20
    ops: [bufferization.to_tensor, bufferization.to_memref, bufferization.to_buffer]
    old: "bufferization.to_tensor %m : memref<4xf32>"
    new: "bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>"
    advice: Write the operand's type, `to`, and the result's type.
    symptoms: ["expected 'to'", "custom op 'to' is unknown", "invalid kind of [tT]ype specified", "bufferization\\.to_(tensor|memref|buffer)"]
    probe:
      payload: |
        func.func @f(%m: memref<4xf32>) -> tensor<4xf32> {
          %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
          return %t : tensor<4xf32>
        }
      pipeline: cse
      check: "CHECK: bufferization.to_tensor"
      unchanged: true
    forward:
      - in: [payload, check]
        find: '(?m)(\bbufferization\.to_tensor\s[^:\n]*\s*:\s*)(memref<([^,<>\n]+(?:<[^<>\n]*>)?)(?:,(?:(?! to )[^\n])*)?>)(?=[ \t]*(?:$|//|loc\())(?!\s*to\s)'
        replace: '\1\2 to tensor<\3>'
      - in: [payload, check]
        find: '(\bbufferization\.to_(?:memref|buffer)\s[^:\n]*\s*:\s*)(memref<([^,<>\n]+(?:<[^<>\n]*>)?)[,>])'
        replace: '\1tensor<\3> to \2'
    backward:
      - in: [payload, check]
        find: '(\bbufferization\.to_tensor\s[^:\n]*\s*:\s*memref<[^\n]*>)(?:[ \t]*(\n))?[ \t]*to tensor<(?:[^<>\n]|<[^<>\n]*>)*>'
        replace: '\1\2'
      - in: [payload, check]
        find: '(\bbufferization\.to_(?:memref|buffer)\s[^:\n]*\s*:\s*)tensor<(?:[^<>\n]|<[^<>\n]*>)*>(?:[ \t]*(\n))?[ \t]*to[ \t]*'
        replace: '\1\2'

  to-memref-becomes-to-buffer:
    title: bufferization.to_memref is named bufferization.to_buffer
    since: 21
    ops: [bufferization.to_memref, bufferization.to_buffer]
    old: "bufferization.to_memref %t : tensor<4xf32> to memref<4xf32>"
    new: "bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>"
    advice: Rename the op in payloads, match lists, handle types and checks. A match of the old name finds nothing, and reports nothing.
    symptoms: ['\bto_(memref|buffer)\b']
    probe:
      payload: |
        func.func @f(%t: tensor<4xf32>) -> memref<4xf32> {
          %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
          return %m : memref<4xf32>
        }
      pipeline: cse
      check: "CHECK: bufferization.to_buffer"
      unchanged: true
    forward:
      - {find: '(?<![\w.])bufferization\.to_memref\b', replace: bufferization.to_buffer}
    backward:
      - {find: '(?<![\w.])bufferization\.to_buffer\b', replace: bufferization.to_memref}
