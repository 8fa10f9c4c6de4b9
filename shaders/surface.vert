layout(location = 0) in vec3 at;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;

uniform vec2 view;
uniform float opacity;

out vec3 facing;
flat out vec4 paint;

void main() {
  gl_Position = vec4((at.xy / view * 2.0 - 1.0) * vec2(1.0, -1.0), at.z, 1.0);
  facing = normal;
  paint = vec4(colour.rgb, colour.a * opacity);
}
