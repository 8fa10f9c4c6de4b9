in vec3 facing;
flat in vec4 paint;

out vec4 result;

void main() {
  bool is_flat = dot(facing, facing) < 0.01;
  result = vec4(is_flat ? paint.rgb : lit(paint.rgb, normalize(facing)), paint.a);
}
