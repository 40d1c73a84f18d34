// Comes after common.glsl in the shaders of lit things. Colours are squared to light them.

#ifndef VERTEX
uniform sampler2DShadow shadows;

const vec3 SUNLIGHT = vec3(1.05, 0.86, 0.68);
const vec3 SKYLIGHT = vec3(0.24, 0.28, 0.42);
const vec3 GROUNDLIGHT = vec3(0.10, 0.09, 0.12);

// From 0 in shadow to 1, in 2 or 4 taps. The two maps lie side by side, the nearer on the left.
float sunlit(vec3 place, vec3 normal, int taps) {
  float texel = 1.0 / float(textureSize(shadows, 0).y);
  vec3 seen = along_sun(place);
  vec2 inner = abs(seen.xy - cascades[0].xy) * cascades[0].w;
  float outer = step(0.96, max(inner.x, inner.y));
  vec4 cascade = mix(cascades[0], cascades[1], outer);
  vec3 at = (seen - cascade.xyz) * cascade.w + along_sun(normal) * (4.0 * texel);
  vec3 spot = vec3((at.x + 1.0) * 0.25 + 0.5 * outer, at.y * 0.5 + 0.5,
                   min(at.z * 0.125 + 0.5 - 0.25 * texel, 1.0));
  float light = 0.0;
  vec2 aside = vec2(0.3, 0.75) * texel;
  for (int tap = 0; tap < taps; tap++) {
    light += textureLod(shadows, spot + vec3(0.5 * aside.x, aside.y, 0.0), 0.0) / float(taps);
    aside = taps == 2 ? -aside : vec2(-aside.y, aside.x);
  }
  return mix(light, 1.0, clamp((max(abs(at.x), abs(at.y)) - 0.9) * 12.0, 0.0, 1.0) * outer);
}

vec3 daylight(vec3 normal, float sunshine) {
  return mix(GROUNDLIGHT, SKYLIGHT, 0.5 + 0.5 * normal.y) +
         SUNLIGHT * (max(dot(normal, sun.xyz), 0.0) * sunshine);
}

// Turns light into the colour on the screen, seen through the haze.
vec3 seen_through_haze(vec3 light, vec3 direction, float range) {
  float thickness = range * depth.w;
  float clear = 1.0 / (1.0 + thickness * thickness);
  clear *= mix(1.0, clamp(4.0 - 4.0 * range / depth.z, 0.0, 1.0), lens.z);
  return mix(haze_color(direction), sqrt(light), clear) + dither(gl_FragCoord.xy);
}
#endif
