// A strip of `segments` quads along a cubic Bezier, turned to face the eye.

BETWEEN float across; // from -1 to 1
BETWEEN vec4 paint;   // with the brightness in alpha
BETWEEN float heat;

#ifdef VERTEX
layout(location = 0) in vec3 p0;
layout(location = 1) in vec3 p1;
layout(location = 2) in vec3 p2;
layout(location = 3) in vec3 p3;
layout(location = 4) in vec4 stretch; // tail, head, and the strength of each
layout(location = 5) in float width;
layout(location = 6) in vec4 color;
uniform int segments;

void main() {
  float along = float(gl_VertexID >> 1) / float(segments);
  float t = mix(stretch.x, stretch.y, along);
  float strength = mix(stretch.z, stretch.w, along);
  vec3 b = mix(from_eye(p1), from_eye(p2), t);
  vec3 behind = mix(mix(from_eye(p0), from_eye(p1), t), b, t);
  vec3 ahead = mix(b, mix(from_eye(p2), from_eye(p3), t), t);
  vec3 place = mix(behind, ahead, t);

  vec3 side = cross(ahead - behind + 1e-4 * (p3 - p0), sight(place));
  side *= inversesqrt(max(dot(side, side), 1e-30));
  // The halo reaches beyond `width`. A ribbon thinner than its pixels is widened and dimmed.
  float wanted = 1.5 * width * mix(0.15, 1.0, strength);
  float reach = max(wanted, 1.5 * pixel_at(place));
  across = float(gl_VertexID & 1) * 2.0 - 1.0;
  paint = vec4(color.rgb, color.a * min(1.6 * strength, 1.0) * sqrt(wanted / max(reach, 1e-9)));
  heat = strength * strength * strength;
  gl_Position = to_clip(place + side * (across * reach));
}
#else
void main() {
  float halo = max(1.0 - across * across, 0.0);
  halo *= halo;
  float body = halo * halo * halo;
  float core = body * body * body;
  vec3 light = paint.rgb * paint.rgb * (0.42 * halo) + paint.rgb * (0.55 * body) + 0.5 * heat * core;
  result = vec4(light * paint.a, 0.0);
}
#endif
