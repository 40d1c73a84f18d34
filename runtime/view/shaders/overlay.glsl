// Flat quads in pixels from the top left: glyphs, and boxes with round corners.

BETWEEN vec2 spot; // in a box, pixels from its centre; in a glyph, texels of the atlas
flat BETWEEN vec4 outline; // half width, half height, corner radius (below 0 for a glyph), stroke
flat BETWEEN vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 frame; // the centre, and the direction of the width
layout(location = 1) in vec4 shape;
layout(location = 2) in vec4 texels;
layout(location = 3) in vec4 color;

void main() {
  bool is_glyph = shape.z < 0.0;
  vec2 corner = strip_corner(gl_VertexID);
  vec2 local = corner * (shape.xy + (is_glyph ? 0.0 : 1.0));
  vec2 pixel = frame.xy + local.x * frame.zw + local.y * vec2(-frame.w, frame.z);
  spot = is_glyph ? mix(texels.xy, texels.zw, 0.5 + 0.5 * corner) : local;
  outline = shape;
  paint = vec4(color.rgb, 1.0) * color.a;
  gl_Position = vec4((pixel / viewport.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
uniform sampler2D image;

void main() {
  vec2 beyond = abs(spot) - outline.xy + outline.z;
  float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - outline.z;
  float box = clamp(0.5 - edge, 0.0, 1.0);
  box -= outline.w > 0.0 ? clamp(0.5 - edge - outline.w, 0.0, 1.0) : 0.0;
  float glyph = textureLod(image, spot / vec2(textureSize(image, 0)), 0.0).r;
  result = paint * (outline.z < 0.0 ? glyph : box);
}
#endif
