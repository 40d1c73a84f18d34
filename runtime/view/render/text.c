#include "render/text.h"

#include <string.h>

enum {
  REPLACEMENT = 0xFFFD
};

static const float gutter = 1.1F;

/* Each byte that starts no whole character reads as one replacement character. */
static uint32_t next_codepoint(const char **text) {
  const uint8_t *bytes = (const uint8_t *)(*text)++;
  if (bytes[0] < 0x80) {
    return bytes[0];
  }
  unsigned length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  uint32_t codepoint = bytes[0] & (0xFFU >> (length + 1));
  for (unsigned i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0U) != 0x80) {
      return REPLACEMENT;
    }
    codepoint = codepoint << 6U | (bytes[i] & 0x3FU);
  }
  if (bytes[0] < 0xC2 || codepoint > 0x10FFFF) {
    return REPLACEMENT;
  }
  *text += length - 1;
  return codepoint;
}

bool vl_pen_advance(const vl_text_style *style, vl_pen *pen, const char *end) {
  if (pen->next == end || *pen->next == '\0') {
    return false;
  }
  uint32_t codepoint = next_codepoint(&pen->next);
  pen->glyph = vl_glyph_of(style->glyphs, codepoint < ' ' ? ' ' : codepoint, style->resolution);
  pen->x = pen->end;
  if (codepoint == '\t') {
    pen->end = fmaxf(style->column, pen->x + gutter);
  } else if (codepoint >= ' ') {
    pen->end += pen->glyph->advance;
  }
  return true;
}

vl_text_style vl_text_style_of(vl_glyphs *glyphs, const char *text, int resolution, float wrap) {
  vl_text_style style = {glyphs, resolution, wrap, 0};
  for (const char *line = text; *line != '\0';) {
    const char *stop = line + strcspn(line, "\t\n");
    for (vl_pen pen = {line}; *stop == '\t' && vl_pen_advance(&style, &pen, stop);) {
      style.column = fmaxf(style.column, pen.end + gutter);
    }
    line = stop + strcspn(stop, "\n");
    line += *line == '\n';
  }
  return style;
}

vl_text_line vl_text_line_at(const vl_text_style *style, const char *begin) {
  vl_text_line line = {begin, begin};
  vl_text_line whole_words = {0};
  for (vl_pen pen = {begin}; *pen.next != '\n' && vl_pen_advance(style, &pen, NULL);) {
    if (*line.end == ' ') {
      whole_words = (vl_text_line){begin, line.end, pen.next, line.width};
    } else if (style->wrap > 0 && pen.end > style->wrap && line.end > begin) {
      line.rest = line.end;
      return whole_words.rest != NULL ? whole_words : line;
    }
    line.end = pen.next;
    line.width = pen.end;
  }
  line.rest = *line.end == '\n' ? line.end + 1 : NULL;
  return line;
}
