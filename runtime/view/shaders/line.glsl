// A line in the world, of one width on the screen.

flat BETWEEN vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

// Slightly toward the eye, so that a line on a surface shows.
vec4 lifted(vec3 position) {
  vec3 place = from_eye(position);
  bring_forward(place, 3.0 * pixel_at(place));
  return to_clip(place);
}

vec4 cut_at_near_plane(vec4 end, vec4 other) {
  float inside = end.z + end.w;
  float other_inside = other.z + other.w;
  return inside < 0.0 && other_inside > 0.0 ? mix(end, other, inside / (inside - other_inside)) : end;
}

void main() {
  vec4 a = cut_at_near_plane(lifted(from), lifted(to));
  vec4 b = cut_at_near_plane(lifted(to), lifted(from));
  vec2 along = (b.xy / b.w - a.xy / a.w) * viewport.xy;
  along *= inversesqrt(max(dot(along, along), 1e-12));
  vec2 corner = strip_corner(gl_VertexID);
  vec4 end = corner.x < 0.0 ? a : b;
  end.xy += vec2(-along.y, along.x) * corner.y * max(2.0 * viewport.z, 1.0) / viewport.xy * end.w;
  paint = vec4(color.rgb, 1.0) * color.a;
  gl_Position = end;
}
#else
void main() {
  result = paint;
}
#endif
