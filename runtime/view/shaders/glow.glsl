BETWEEN vec2 spot;
flat BETWEEN vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in float radius;
layout(location = 2) in vec4 color;

void main() {
  vec3 place = from_eye(position);
  float reach = max(radius, 1.5 * pixel_at(place));
  paint = vec4(color.rgb, color.a * radius / max(reach, 1e-9));
  reach *= bring_forward(place, 0.5 * radius);
  spot = strip_corner(gl_VertexID);
  gl_Position = to_clip(place + reach * (spot.x * right.xyz + spot.y * up.xyz));
}
#else
void main() {
  float halo = max(1.0 - dot(spot, spot), 0.0);
  halo *= halo;
  float body = halo * halo * halo;
  float core = body * body * body;
  result = vec4((paint.rgb * (0.4 * halo * paint.rgb + 0.5 * body) + 0.6 * core) * paint.a, 0.0);
}
#endif
