func.func @f(%v: vector<3x4xf32>, %acc: vector<3xf32>) -> vector<3xf32> {
  %r = vector.multi_reduction <add>, %v, %acc [1] : vector<3x4xf32> to vector<3xf32>
  return %r : vector<3xf32>
}
