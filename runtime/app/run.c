/* `volley run`: the main loops. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <time.h>

#include "gif.h"
#include "pacer.h"
#include "panel.h"
#include "profiler.h"
#include "timeline.h"
#include "view.h"

/* Seconds of long work between two looks at the keys and the files. */
static const double stint = 0.1;

typedef struct player {
  vl_session session;
  vl_view *view; /* a window, or one off screen for pictures; or NULL */
  vl_panel *panel;
  vl_timeline timeline;
  vl_profiler profiler;
  vl_input devices;
  vl_gif *gif;
  bool has_gif_frame;
  double next_gif_frame; /* in ticks from the start of the next tick */
} player;

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int signal) {
  (void)signal;
  is_interrupted = 1;
}

/* A second Ctrl-C ends the program at once. A file that outgrows its limit is an error to report.
 */
static void catch_signals(void) {
  struct sigaction action = {.sa_handler = note_interruption,
                             .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  (void)signal(SIGXFSZ, SIG_IGN);
}

static bool goes_on(const vl_session *session) {
  return !session->is_over && !is_interrupted;
}

static void sleep_until(double time) {
  double seconds = time - vl_steady_time();
  if (seconds > 0) {
    nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL);
  }
}

static vl_view_status status_of(const vl_session *session, double now) {
  static const double notice_time = 1.5;
  return (vl_view_status){
      .error = session->error,
      .advice = vl_take_can_step(session->take) ? "The game runs on with the last good code."
                                                : "The game is paused until the next good save.",
      .notice = now < session->notice_time + notice_time ? session->notice : NULL,
      .notice_alpha = (float)vl_clamp(2 * (session->notice_time + notice_time - now), 0, 1),
  };
}

static vl_scene *gather(player *self, double fraction) {
  vl_scene *scene = vl_view_gather(self->view, vl_game_world(self->session.game), fraction);
  if (!self->timeline.hides_ghosts) {
    vl_draw_ghosts(&self->session, scene);
  }
  return scene;
}

static void add_gif_frame(player *self, double fraction) {
  gather(self, fraction);
  vl_view_render(self->view, NULL);
  vl_image image = vl_view_read(self->view);
  self->session.is_over |= !vl_gif_add(self->gif, &image);
  self->has_gif_frame = true;
  self->next_gif_frame += self->session.source.def.world.tick_rate / VL_GIF_FRAME_RATE;
}

/* A GIF follows the game's ticks and not the clock, so it is smooth on any machine. */
static void tick(player *self) {
  if (!vl_session_tick(&self->session) || self->gif == NULL) {
    return;
  }
  while (self->next_gif_frame < 1 - VL_INSTANT) {
    add_gif_frame(self, vl_max(self->next_gif_frame, 0));
  }
  self->next_gif_frame -= 1;
}

/* Adds what happened in one frame to what the next tick will take. */
static void add_input(vl_input *pending, const vl_input *frame) {
  vl_input sum = *frame;
  for (int i = 0; i < VL_KEY_COUNT / 32; i++) {
    uint32_t changed = pending->down.bits[i] ^ frame->down.bits[i];
    sum.pressed.bits[i] |= pending->pressed.bits[i] | (changed & frame->down.bits[i]);
    sum.released.bits[i] |= pending->released.bits[i] | (changed & pending->down.bits[i]);
  }
  sum.mouse_delta[0] += pending->mouse_delta[0];
  sum.mouse_delta[1] += pending->mouse_delta[1];
  sum.wheel += pending->wheel;
  *pending = sum;
}

/* False once the window has been closed. */
static bool read_devices(player *self, double now) {
  vl_session *session = &self->session;
  bool is_open = vl_view_poll(self->view, vl_game_world(session->game), &self->devices);
  vl_input real = vl_input_take(&self->devices);
  vl_input game = real;
  vl_panel_update(self->panel, session, &real, &game);
  vl_profiler_update(&self->profiler, session, &real, now);
  vl_timeline_update(&self->timeline, session, &game, now);
  if (session->is_held) {
    /* Keys wait for the next step, but the mouse's way to the timeline is no turn of the head. */
    memset(game.mouse_delta, 0, sizeof game.mouse_delta);
    game.wheel = 0;
  }
  add_input(&session->pending, &game);
  return is_open;
}

static void show_frame(player *self, double fraction, double age) {
  const vl_session *session = &self->session;
  double start = vl_steady_time();
  vl_scene *scene = gather(self, fraction);
  vl_view_status status = status_of(session, vl_steady_time());
  if (vl_timeline_is_shown(&self->timeline, session)) {
    status.notice_lift = vl_timeline_plate(scene->viewpoint.canvas).height;
  } else if (!vl_panel_is_shown(self->panel) && session->ghosts.paths.count == 0) {
    vl_draw_hint(scene, age);
  }
  vl_timeline_draw(&self->timeline, session, scene);
  vl_profiler_draw(&self->profiler, session, scene);
  vl_panel_draw(self->panel, session, scene);
  status.frees_mouse = vl_panel_is_shown(self->panel) || self->timeline.is_open || session->is_held;
  vl_view_render(self->view, &status);
  vl_profiler_note_frame(&self->profiler, vl_steady_time() - start, vl_view_draw_calls(self->view));
  vl_view_present(self->view);
}

static void run_in_real_time(player *self) {
  /* Without vertical sync this still keeps the loop from spinning. */
  static const double shortest_frame = 1.0 / 300;
  vl_session *session = &self->session;
  double start = vl_steady_time();
  vl_pacer pacer = vl_pacer_start(session->source.def.world.tick_rate, start);
  while (goes_on(session)) {
    double now = vl_steady_time();
    if (session->has_window && !read_devices(self, now)) {
      return;
    }
    vl_session_poll(session, now);
    vl_session_work(session, stint);
    int due = vl_pacer_advance(&pacer, now, vl_timeline_speed(&self->timeline));
    for (; due > 0 && goes_on(session) && !session->is_held; due--) {
      tick(self);
    }
    bool is_still =
        session->is_held || vl_session_is_busy(session) || !vl_take_can_step(session->take);
    if (session->has_window) {
      show_frame(self, is_still ? 1 : pacer.fraction, now - start);
    }
    sleep_until(now + shortest_frame);
  }
}

static bool open_view(player *self) {
  const vl_session *session = &self->session;
  char title[2 * PATH_MAX + 16];
  char error[512];
  (void)snprintf(title, sizeof title, "%s%s - Volley", session->source.shown_folder,
                 session->source.script);
  self->view = vl_view_open(session->has_window ? VL_VIEW_WINDOW : VL_VIEW_OFFSCREEN,
                            vl_game_world(session->game), title, error, sizeof error);
  if (self->view == NULL) {
    vl_complain(VL_EXIT_FAILURE, "%s", error);
  }
  return self->view != NULL;
}

static bool save_last_frame(player *self, const char *path) {
  const char *failure = vl_output_failure(path);
  if (failure != NULL) {
    vl_complain(VL_EXIT_FAILURE, "cannot save %s: %s", path, failure);
    return false;
  }
  if (self->view == NULL && !open_view(self)) {
    return false;
  }
  vl_view_status status = status_of(&self->session, INFINITY);
  gather(self, 1);
  vl_view_render(self->view, &status);
  char error[512];
  bool is_saved = vl_view_screenshot(self->view, path, error, sizeof error);
  if (!is_saved) {
    vl_complain(VL_EXIT_FAILURE, "%s", error);
  }
  return is_saved;
}

static bool start_gif(player *self, const vl_options *options) {
  const char *failure = vl_output_failure(options->gif);
  if (failure == NULL) {
    vl_canvas canvas = vl_canvas_of(vl_game_world(self->session.game));
    self->gif = vl_gif_open(options->gif, canvas, options->gif_width);
    failure = self->gif == NULL ? strerror(errno) : NULL;
  }
  if (failure != NULL) {
    vl_complain(VL_EXIT_FAILURE, "cannot save %s: %s", options->gif, failure);
  }
  return failure == NULL;
}

static bool finish_gif(player *self, const vl_options *options) {
  if (!self->has_gif_frame && vl_game_is_loaded(self->session.game)) {
    add_gif_frame(self, 1);
  }
  bool is_saved = vl_gif_close(self->gif);
  if (!is_saved) {
    vl_complain(VL_EXIT_FAILURE, "cannot save %s: %s", options->gif, strerror(errno));
  }
  return is_saved;
}

static int play(player *self, const vl_options *options) {
  vl_session *session = &self->session;
  if (!vl_source_spares_inputs(&session->source, options)) {
    session->recorder.path = NULL;
    return VL_EXIT_FAILURE;
  }
  /* The scripts have run by now, since they choose the window's size. */
  if (((session->has_window || options->gif != NULL) && !open_view(self)) ||
      (options->gif != NULL && !start_gif(self, options))) {
    return VL_EXIT_FAILURE;
  }
  vl_profiler_show(&self->profiler, session, options->profile);
  if (session->is_live) {
    run_in_real_time(self);
  }
  while (!session->is_live && goes_on(session)) {
    vl_session_work(session, stint);
    tick(self);
  }
  if (options->profile && !session->has_window) {
    vl_profiler_print(&self->profiler, session, stdout);
  }
  bool is_saved = self->gif == NULL || finish_gif(self, options);
  if (options->screenshot != NULL && (session->is_live || session->error == NULL)) {
    is_saved &= save_last_frame(self, options->screenshot);
  }
  return !is_saved ? VL_EXIT_FAILURE : is_interrupted ? VL_EXIT_INTERRUPTED : session->exit_status;
}

int vl_command_run(const vl_options *options) {
  if (!options->headless || options->watch) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
  }
  catch_signals();
  player self = {.panel = vl_panel_open()};
  bool is_open = vl_session_open(&self.session, options) && self.panel != NULL;
  int status = is_open ? play(&self, options) : VL_EXIT_FAILURE;
  vl_view_close(self.view);
  vl_panel_close(self.panel);
  return vl_session_close(&self.session) ? status : VL_EXIT_FAILURE;
}
