/* A plain SDL2 game with no Lua: it owns the window and the loop, and draws Volley's missiles
 * itself. `embed picture.bmp` plays by itself for a moment, and saves the last frame. */
#include <SDL.h>
#include <stdio.h>
#include <volley/volley.h>

enum {
  width = 960,
  height = 540,
  pixels_a_metre = 24,
  trail_pieces = 16
};

typedef struct game {
  vl_world *world;
  vl_id player;
  vl_id saucer;
  vl_id salvo;
  int hits;
} game;

static bool set_up(game *self) {
  vl_object_def node;
  vl_default_def(&vl_node_type, &node);
  node.position = vl_v3(-12, 1, 0);
  self->player = vl_create(self->world, &vl_node_type, &node);
  node.position = vl_v3(8, 13, 0);
  self->saucer = vl_create(self->world, &vl_node_type, &node);

  vl_salvo_def salvo = vl_salvo_default_def();
  salvo.pattern = (vl_pattern){.count = 16, .burst = 2, .interval = 0.08, .cooldown = 0.3};
  salvo.speed = 0.8;
  salvo.start_offset = (vl_offset){14, .up = {-0.2, 1.2}, .forward = {-0.5, 0.2}};
  salvo.end_offset = (vl_offset){12, .up = {-1, 1}, .forward = {0.2, 1}};
  salvo.min_height = 1;
  salvo.on_hit = true;
  self->salvo = vl_salvo_create(self->world, &salvo);
  return vl_id_is_set(self->player) && vl_id_is_set(self->saucer) && vl_id_is_set(self->salvo);
}

static bool tick(game *self, double walk, bool fires) {
  vl_world *world = self->world;
  const vl_clock *clock = vl_world_clock(world);
  vl_tick_begin(world, NULL);
  double x = vl_world_pose(world, self->player).position.x + 14 * walk * clock->dt;
  vl_set_position(world, self->player, vl_v3(vl_clamp(x, -19, 19), 1, 0));
  vl_set_position(world, self->saucer,
                  vl_v3(8 + 7 * sin(clock->end), 13 + 3 * sin(2.3 * clock->end), 0));
  vl_place from = {self->player};
  vl_place to = {self->saucer};
  bool is_fine = !fires || vl_salvo_fire(world, self->salvo, from, &to, 1, NULL);
  is_fine &= vl_tick_simulate(world);
  for (vl_event event; vl_next_event(world, &event);) {
    self->hits += event.kind == &vl_hit_event;
  }
  return vl_tick_end(world) && is_fine;
}

static SDL_FPoint to_pixels(vl_vec3 point) {
  return (SDL_FPoint){(float)(0.5 * width + pixels_a_metre * point.x),
                      (float)(height - 24 - pixels_a_metre * point.y)};
}

static void draw_box(SDL_Renderer *renderer, vl_vec3 center, float across, float down,
                     vl_color color) {
  SDL_FPoint at = to_pixels(center);
  SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
  SDL_RenderFillRectF(renderer, &(SDL_FRect){at.x - across / 2, at.y - down / 2, across, down});
}

static void draw_trail(SDL_Renderer *renderer, const vl_trail *trail) {
  vl_bezier curve;
  for (int i = 0; i < 4; i++) {
    curve.points[i] = vl_from_floats(trail->points[i]);
  }
  SDL_FPoint from = to_pixels(vl_bezier_point(&curve, trail->tail));
  for (int i = 1; i <= trail_pieces; i++) {
    double share = (double)i / trail_pieces;
    SDL_FPoint to = to_pixels(vl_bezier_point(&curve, vl_lerp(trail->tail, trail->head, share)));
    vl_color color = vl_color_faded(trail->color, share * trail->head_strength);
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderDrawLineF(renderer, from.x, from.y, to.x, to.y);
    from = to;
  }
}

/* The scene lists what Volley would draw at a moment between two ticks, as plain data. */
static void draw(SDL_Renderer *renderer, const game *self, vl_scene *scene, double fraction) {
  vl_scene_gather(scene, self->world, fraction);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer, 18, 21, 42, 255);
  SDL_RenderClear(renderer);
  draw_box(renderer, vl_v3(0, -0.5, 0), width, 24, (vl_color){67, 75, 99, 255});
  draw_box(renderer, vl_world_pose_at(self->world, self->player, fraction).position, 28, 48,
           (vl_color){74, 134, 240, 255});
  draw_box(renderer, vl_world_pose_at(self->world, self->saucer, fraction).position, 72, 26,
           (vl_color){224, 72, 72, 255});

  const vl_trail *trails = scene->lists[VL_SCENE_TRAILS].items;
  for (uint32_t i = 0; i < scene->lists[VL_SCENE_TRAILS].count; i++) {
    draw_trail(renderer, &trails[i]);
  }
  const vl_solid *missiles = scene->lists[VL_SCENE_SOLIDS].items;
  for (uint32_t i = 0; i < scene->lists[VL_SCENE_SOLIDS].count; i++) {
    draw_box(renderer, vl_from_floats(missiles[i].position), 6, 6, missiles[i].color);
  }
  const vl_flash *flashes = scene->lists[VL_SCENE_FLASHES].items;
  for (uint32_t i = 0; i < scene->lists[VL_SCENE_FLASHES].count; i++) {
    float size = 12 + 50 * flashes[i].age;
    draw_box(renderer, vl_from_floats(flashes[i].position), size, size,
             vl_color_faded(flashes[i].color, 1 - flashes[i].age));
  }
}

static bool play(game *self, vl_scene *scene) {
  SDL_Window *window = NULL;
  SDL_Renderer *renderer = NULL;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  bool is_fine = SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) == 0;
  const vl_clock *clock = vl_world_clock(self->world);
  const Uint8 *keys = SDL_GetKeyboardState(NULL);
  double ticks_due = 0;
  Uint64 before = SDL_GetTicks64();
  while (is_fine && !SDL_QuitRequested()) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    Uint64 now = SDL_GetTicks64();
    ticks_due += vl_min((double)(now - before) / 1000, 0.1) / clock->dt;
    before = now;
    while (is_fine && ticks_due >= 1) {
      is_fine = tick(self, keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A], keys[SDL_SCANCODE_SPACE]);
      ticks_due -= 1;
    }
    char title[80];
    (void)snprintf(title, sizeof title, "A and D walk, Space fires. Hits: %d", self->hits);
    SDL_SetWindowTitle(window, title);
    draw(renderer, self, scene, ticks_due);
    SDL_RenderPresent(renderer);
  }
  return is_fine;
}

static bool save_picture(game *self, vl_scene *scene, const char *path) {
  SDL_Surface *picture =
      SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
  SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(picture);
  bool is_fine = renderer != NULL;
  for (int i = 0; is_fine && i < 140; i++) {
    is_fine = tick(self, 0, i == 0 || i == 90);
  }
  if (is_fine) {
    draw(renderer, self, scene, 1);
    SDL_RenderPresent(renderer);
    is_fine = SDL_SaveBMP(picture, path) == 0;
  }
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(picture);
  return is_fine;
}

int main(int argc, char **argv) {
  vl_world_def def = vl_world_default_def();
  game self = {vl_world_create(&def)};
  if (self.world == NULL) {
    return 1;
  }
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  bool is_fine =
      set_up(&self) && (argc > 1 ? save_picture(&self, &scene, argv[1]) : play(&self, &scene));
  if (is_fine) {
    printf("%d hits\n", self.hits);
  } else {
    (void)fprintf(stderr, "%s\n",
                  vl_error(self.world)[0] != '\0' ? vl_error(self.world) : SDL_GetError());
  }
  vl_scene_free(&scene);
  vl_world_destroy(self.world);
  SDL_Quit();
  return is_fine ? 0 : 1;
}
