// An impact: a ball of light that dies fast, a ring that spreads, and sparks.

BETWEEN vec2 spot;
flat BETWEEN vec4 paint;
flat BETWEEN vec2 moment; // its age, and a number of its own that picks the sparks

float scatter(float seed) {
  return fract(437.585 * sin(seed));
}

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in float radius;
layout(location = 2) in float age;
layout(location = 3) in vec4 color;

void main() {
  vec3 place = from_eye(position);
  float reach = 1.5 * radius * bring_forward(place, 2.0 * radius);
  paint = color;
  moment = vec2(clamp(age, 0.0, 1.0), 50.0 * scatter(dot(mod(position, 8.0), vec3(3.1, 5.7, 7.3))));
  spot = strip_corner(gl_VertexID);
  gl_Position = to_clip(place + reach * (spot.x * right.xyz + spot.y * up.xyz));
}
#else
const float SPARKS = 13.0;

float sparks(float range, float spread) {
  float turn = (atan(spot.y, spot.x + 1e-6) / 6.2831853 + 0.5) * SPARKS;
  float luck = scatter(floor(turn) + moment.y);
  float aside = abs(fract(turn) - 0.25 - 0.5 * fract(7.0 * luck)) * range;
  float tip = spread * mix(0.55, 0.98, luck);
  float streak = clamp((range - 0.6 * tip) / (0.4 * tip), 0.0, 1.0) * clamp((tip - range) * 30.0, 0.0, 1.0);
  return streak * clamp(1.0 - 22.0 * aside, 0.0, 1.0);
}

void main() {
  float life = 1.0 - moment.x;
  float spread = 1.0 - 0.75 * life * life * life;
  float range = length(spot);
  float ball = max(1.0 - range * range, 0.0);
  ball *= ball * ball;
  float core = ball * ball * ball * ball * life * life * life;
  float ring = max(1.0 - abs(range - 0.62 * spread) * 14.0, 0.0);
  float spark = sparks(range, spread) * life;
  vec3 light = paint.rgb * ((1.1 * ball * paint.rgb + 0.3 * ring * ring) * life * life + 1.2 * spark);
  result = vec4((light + 1.1 * core + 0.4 * spark) * paint.a, 0.0);
}
#endif
