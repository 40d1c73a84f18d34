#include "plot/svg_text.h"

#include <stdbool.h>
#include <string.h>

/* The bytes of the character that starts there, if XML allows it; or else 0. */
static size_t character_size(const unsigned char *bytes) {
  if (bytes[0] < 0x80) {
    return bytes[0] >= ' ';
  }
  size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  unsigned long code = bytes[0] & (0xFFU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0U) != 0x80) {
      return 0;
    }
    code = code << 6U | (bytes[i] & 0x3FU);
  }
  static const unsigned long least[] = {[2] = 0x80, 0x800, 0x10000};
  bool is_barred = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return bytes[0] >= 0xC2 && code >= least[size] && code <= 0x10FFFF && !is_barred ? size : 0;
}

static double width_of(size_t bytes) {
  return bytes >= 3 ? 1 : 0.54;
}

double vl_svg_text_width(const char *text) {
  double width = 0;
  for (size_t size = 0; *text != '\0'; text += size + (size == 0)) {
    size = character_size((const unsigned char *)text);
    width += width_of(size);
  }
  return width;
}

void vl_svg_end_text(FILE *stream, const char *text, double room) {
  for (size_t size = 0; *text != '\0' && room > 0; text += size + (size == 0)) {
    size = character_size((const unsigned char *)text);
    room -= width_of(size);
    if (size == 0) {
      (void)fputs((unsigned char)*text < ' ' ? " " : "&#xFFFD;", stream);
    } else if (strchr("<>&\"'", *text) != NULL) {
      (void)fprintf(stream, "&#%d;", *text);
    } else {
      (void)fwrite(text, 1, size, stream);
    }
  }
  (void)fputs(*text != '\0' ? "&#x2026;</text>\n" : "</text>\n", stream);
}

void vl_svg_begin_text(FILE *stream, double x, double y, const char *ink, const char *more) {
  (void)fprintf(stream, "<text x=\"%.1f\" y=\"%.1f\" fill=\"%s\"%s>", x, y, ink, more);
}
