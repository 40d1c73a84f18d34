#include "render/glyphs.h"

#include "volley/embedded.h"

enum {
  ATLAS_SIZE = 2048,
  BORDER = 2,
  FINEST = 192,
  SUPERSAMPLED_UP_TO = 40
};

extern const vl_embedded_file vl_fonts[];

bool vl_glyphs_open(vl_glyphs *glyphs) {
  if (TTF_Init() != 0) {
    return false;
  }
  glyphs->texture = vl_texture_make();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
  for (int i = 0; i < VL_FONTS; i++) {
    int size = (int)(vl_fonts[i].end - vl_fonts[i].begin);
    glyphs->fonts[i] = TTF_OpenFontRW(SDL_RWFromConstMem(vl_fonts[i].begin, size), 1, FINEST);
    if (glyphs->fonts[i] == NULL) {
      return false;
    }
    TTF_SetFontHinting(glyphs->fonts[i], TTF_HINTING_NONE);
  }
  return true;
}

void vl_glyphs_free(vl_glyphs *glyphs) {
  for (int i = 0; i < VL_FONTS; i++) {
    TTF_CloseFont(glyphs->fonts[i]);
  }
  if (glyphs->texture != 0) {
    TTF_Quit();
  }
}

void vl_glyphs_clear(vl_glyphs *glyphs) {
  SDL_zeroa(glyphs->slots);
  glyphs->count = 0;
  glyphs->shelf_x = 0;
  glyphs->shelf_y = 0;
  glyphs->shelf_height = 0;
  glyphs->is_full = false;
}

/* Small letters are drawn at twice their size, so that they stay even between pixels, and labels
 * glide. The steps keep text that grows from filling the texture. */
int vl_glyph_resolution(float size) {
  double wanted = size <= SUPERSAMPLED_UP_TO ? 2 * size : vl_max(size, 2 * SUPERSAMPLED_UP_TO);
  double step = wanted <= 48 ? 2 : 16;
  return (int)vl_clamp(step * floor(wanted / step + 0.5), 8, FINEST);
}

static bool find_room(vl_glyphs *glyphs, SDL_Rect *room) {
  if (glyphs->shelf_x + room->w > ATLAS_SIZE) {
    glyphs->shelf_x = 0;
    glyphs->shelf_y += glyphs->shelf_height;
    glyphs->shelf_height = 0;
  }
  if (room->w > ATLAS_SIZE || glyphs->shelf_y + room->h > ATLAS_SIZE) {
    glyphs->is_full = true;
    return false;
  }
  room->x = glyphs->shelf_x;
  room->y = glyphs->shelf_y;
  glyphs->shelf_x += room->w;
  glyphs->shelf_height = SDL_max(glyphs->shelf_height, room->h);
  return true;
}

static void upload_with_border(vl_glyphs *glyphs, const SDL_Surface *drawn, const SDL_Rect *room) {
  uint8_t *texels = SDL_calloc(room->w, room->h);
  if (texels == NULL) {
    return;
  }
  for (ptrdiff_t row = 0; row < drawn->h; row++) {
    SDL_memcpy(texels + (row + BORDER) * room->w + BORDER,
               (const uint8_t *)drawn->pixels + row * drawn->pitch, drawn->w);
  }
  glBindTexture(GL_TEXTURE_2D, glyphs->texture);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, room->x, room->y, room->w, room->h, GL_RED, GL_UNSIGNED_BYTE,
                  texels);
  SDL_free(texels);
}

static void draw_glyph(vl_glyphs *glyphs, vl_glyph *glyph, uint32_t codepoint, int resolution) {
  bool is_cjk = !TTF_GlyphIsProvided32(glyphs->fonts[0], codepoint) &&
                TTF_GlyphIsProvided32(glyphs->fonts[1], codepoint);
  TTF_Font *font = glyphs->fonts[is_cjk];
  int left = 0;
  int top = 0;
  int advance = 0;
  TTF_SetFontSize(font, resolution);
  TTF_GlyphMetrics32(font, codepoint, &left, NULL, NULL, &top, &advance);
  float unit = 1.0F / (float)resolution;
  glyph->advance = (float)advance * unit;
  /* In the palette of a shaded surface, each index is the texel's coverage. */
  SDL_Surface *drawn =
      TTF_RenderGlyph32_Shaded(font, codepoint, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0});
  SDL_Rect room = {0};
  if (drawn != NULL && codepoint != ' ') {
    room = (SDL_Rect){0, 0, drawn->w + 2 * BORDER, drawn->h + 2 * BORDER};
  }
  if (room.w > 0 && find_room(glyphs, &room)) {
    upload_with_border(glyphs, drawn, &room);
    /* The quad stops half way through the border, so that it never samples a neighbour. */
    const int corners[4] = {1, 1, room.w - 1, room.h - 1};
    const int start[2] = {room.x, room.y};
    const int pen[2] = {BORDER - SDL_min(left, 0), BORDER + SDL_max(TTF_FontAscent(font), top)};
    for (int i = 0; i < 4; i++) {
      glyph->texels[i] = (float)(start[i % 2] + corners[i]);
      glyph->box[i] = (float)(corners[i] - pen[i % 2]) * unit;
    }
  }
  SDL_FreeSurface(drawn);
}

const vl_glyph *vl_glyph_of(vl_glyphs *glyphs, uint32_t codepoint, int resolution) {
  uint32_t key = codepoint << 8U | (uint32_t)resolution;
  uint32_t slot = vl_scramble32(key) % VL_GLYPH_SLOTS;
  while (glyphs->slots[slot].key != key && glyphs->slots[slot].key != 0) {
    slot = (slot + 1) % VL_GLYPH_SLOTS;
  }
  vl_glyph *glyph = &glyphs->slots[slot];
  if (glyph->key == 0) {
    glyphs->is_full = glyphs->is_full || glyphs->count >= VL_GLYPH_SLOTS / 2;
    if (!glyphs->is_full) {
      glyph->key = key;
      glyphs->count++;
      draw_glyph(glyphs, glyph, codepoint, resolution);
    }
  }
  return glyph;
}
