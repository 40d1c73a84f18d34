#include "status.h"

#include <SDL.h>
#include <string.h>

enum {
  MOST_HEADLINE_BYTES = 500,
  MOST_DETAIL_BYTES = 2000,
  MOST_DETAIL_LINES = 16
};

static const float over_the_hud = -1;
static const vl_color card_color = {20, 14, 22, 238};
static const vl_color alarm_color = {255, 96, 96, 255};
static const vl_color headline_color = {255, 226, 222, 255};
static const vl_color detail_color = {196, 190, 206, 255};
static const vl_color advice_color = {255, 200, 110, 255};

typedef struct paragraph {
  const char *text;
  float size;
  vl_color color;
} paragraph;

/* Keeps the card legible, and on the canvas, whatever size the game has chosen. */
static float unit_of(vl_canvas canvas) {
  return (float)vl_min(canvas.width / 1280, canvas.height / 720);
}

static void draw_card(vl_scene *scene, vl_renderer *renderer, const paragraph paragraphs[3]) {
  float unit = unit_of(scene->viewpoint.canvas);
  float margin = 24 * unit;
  vl_mark card = {VL_MARK_RECT,
                  margin,
                  margin,
                  (float)scene->viewpoint.canvas.width - 2 * margin,
                  .corner = 10 * unit,
                  .depth = over_the_hud,
                  .color = card_color};
  float y = card.y + 0.75F * margin;
  for (int i = 0; i < 3; i++) {
    if (paragraphs[i].text != NULL && paragraphs[i].text[0] != '\0') {
      vl_mark text = {VL_MARK_TEXT,
                      card.x + margin,
                      y,
                      card.width - 2 * margin,
                      .size = paragraphs[i].size * unit,
                      .depth = over_the_hud - 1,
                      .color = paragraphs[i].color};
      vl_scene_add_text(scene, &text, paragraphs[i].text);
      y += (float)vl_renderer_measure(renderer, &text, paragraphs[i].text).height + margin / 2;
    }
  }
  card.height = y + margin / 4 - card.y;
  vl_scene_add_mark(scene, &card);
  card.size = 2 * unit;
  card.color = alarm_color;
  vl_scene_add_mark(scene, &card);
}

/* The terminal has the whole error; the card shows what fits. */
static void draw_error(vl_scene *scene, vl_renderer *renderer, const vl_view_status *status) {
  size_t length = strcspn(status->error, "\n");
  char headline[MOST_HEADLINE_BYTES];
  SDL_utf8strlcpy(headline, status->error, SDL_min(length + 1, sizeof headline));
  char details[MOST_DETAIL_BYTES];
  SDL_utf8strlcpy(details, status->error + length + (status->error[length] == '\n'),
                  sizeof details);
  int lines = 0;
  for (char *end = strchr(details, '\n'); end != NULL; end = strchr(end + 1, '\n')) {
    if (++lines == MOST_DETAIL_LINES || end[1] == '\0') {
      *end = '\0';
      break;
    }
  }
  const paragraph paragraphs[3] = {{headline, 22, headline_color},
                                   {details, 16, detail_color},
                                   {status->advice, 16, advice_color}};
  draw_card(scene, renderer, paragraphs);
}

static void draw_notice(vl_scene *scene, const vl_view_status *status) {
  vl_canvas canvas = scene->viewpoint.canvas;
  float unit = unit_of(canvas);
  vl_mark mark = {
      .x = (float)canvas.width - 32 * unit,
      .y = (float)canvas.height - 26 * unit,
      .size = 16 * unit,
      .align = {1, 1},
      .depth = over_the_hud,
      .color = vl_color_faded((vl_color){150, 240, 180, 255}, status->notice_alpha),
      .background = vl_color_faded(card_color, status->notice_alpha),
  };
  vl_scene_add_text(scene, &mark, status->notice);
}

void vl_status_draw(vl_scene *scene, vl_renderer *renderer, const vl_view_status *status) {
  if (status->error != NULL) {
    draw_error(scene, renderer, status);
  }
  if (status->notice != NULL) {
    draw_notice(scene, status);
  }
}
