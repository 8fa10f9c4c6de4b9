// A key light above the viewer's left shoulder, a dim fill from the right, and Blinn's highlight.
vec3 lit(vec3 colour, vec3 normal) {
  const vec3 key = vec3(-0.42, 0.68, 0.6);
  const vec3 halfway = vec3(-0.235, 0.38, 0.895);
  float diffuse = 0.62 * max(dot(normal, key), 0.0) + 0.14 * max(dot(normal, vec3(0.8, -0.2, 0.56)), 0.0);
  return colour * (0.3 + diffuse) + 0.14 * pow(max(dot(normal, halfway), 0.0), 24.0);
}
