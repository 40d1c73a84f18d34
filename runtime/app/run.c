/* `volley run`: the main loops. */
#include <signal.h>
#include <time.h>

#include "pacer.h"
#include "panel/panel.h"
#include "session.h"
#include "view.h"

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int signal) {
  (void)signal;
  is_interrupted = 1;
}

/* A second Ctrl-C ends the program at once. */
static void catch_interruptions(void) {
  struct sigaction action = {.sa_handler = note_interruption,
                             .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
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
      .advice = session->is_paused ? "The game is paused until the next good save."
                                   : "The game runs on with the last good code.",
      .notice = now < session->reload_time + notice_time ? "Reloaded" : NULL,
      .notice_alpha = (float)vl_clamp(2 * (session->reload_time + notice_time - now), 0, 1),
  };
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

/* `view` is NULL for --headless --watch. */
static void run_in_real_time(vl_session *session, vl_view *view) {
  /* Without vertical sync this still keeps the loop from spinning. */
  static const double shortest_frame = 1.0 / 300;
  vl_pacer pacer = vl_pacer_start(session->source.def.world.tick_rate, vl_steady_time());
  vl_panel *panel = vl_panel_open();
  vl_input devices = {0};
  while (panel != NULL && goes_on(session)) {
    double now = vl_steady_time();
    if (view != NULL && !vl_view_poll(view, vl_game_world(session->game), &devices)) {
      break;
    }
    vl_input real = vl_input_take(&devices);
    vl_input game = real;
    vl_panel_update(panel, session, &real, &game);
    add_input(&session->pending, &game);
    vl_session_poll(session, now);
    for (int due = vl_pacer_advance(&pacer, now, 1); due > 0 && goes_on(session); due--) {
      vl_session_tick(session);
    }
    if (view != NULL) {
      vl_view_status status = status_of(session, vl_steady_time());
      double fraction = session->is_paused ? 1 : pacer.fraction;
      vl_panel_draw(panel, session, vl_view_gather(view, vl_game_world(session->game), fraction));
      status.frees_mouse = vl_panel_is_shown(panel);
      vl_view_render(view, &status);
      vl_view_present(view);
    }
    sleep_until(now + shortest_frame);
  }
  vl_panel_close(panel);
}

static vl_view *open_view(const vl_session *session, vl_view_mode mode) {
  char title[2 * PATH_MAX + 16];
  char error[512];
  (void)snprintf(title, sizeof title, "%s%s - Volley", session->source.shown_folder,
                 session->source.script);
  vl_view *view = vl_view_open(mode, vl_game_world(session->game), title, error, sizeof error);
  if (view == NULL) {
    vl_complain(VL_EXIT_FAILURE, "%s", error);
  }
  return view;
}

static bool save_last_frame(const vl_session *session, vl_view *window, const char *path) {
  vl_view *view = window != NULL ? window : open_view(session, VL_VIEW_OFFSCREEN);
  if (view == NULL) {
    return false;
  }
  vl_view_status status = status_of(session, INFINITY);
  vl_view_draw(view, vl_game_world(session->game), 1, &status);
  char error[512];
  bool is_saved = vl_view_screenshot(view, path, error, sizeof error);
  if (!is_saved) {
    vl_complain(VL_EXIT_FAILURE, "%s", error);
  }
  if (view != window) {
    vl_view_close(view);
  }
  return is_saved;
}

static int play(vl_session *session, vl_view *window, const vl_options *options) {
  if (session->is_live) {
    run_in_real_time(session, window);
  }
  while (!session->is_live && goes_on(session)) {
    vl_session_tick(session);
  }
  bool has_frame = session->is_live || session->error == NULL;
  if (options->screenshot != NULL && has_frame &&
      !save_last_frame(session, window, options->screenshot)) {
    return VL_EXIT_FAILURE;
  }
  return is_interrupted ? VL_EXIT_INTERRUPTED : session->exit_status;
}

int vl_command_run(const vl_options *options) {
  vl_session session;
  int status = VL_EXIT_FAILURE;
  if (vl_session_open(&session, options)) {
    if (session.is_live) {
      (void)setvbuf(stdout, NULL, _IOLBF, 0);
    }
    catch_interruptions();
    /* The scripts come first, since they choose the window's size. */
    vl_session_load(&session);
    vl_view *window = options->headless ? NULL : open_view(&session, VL_VIEW_WINDOW);
    if (options->headless || window != NULL) {
      status = play(&session, window, options);
    }
    if (window != NULL) {
      vl_view_close(window);
    }
  }
  vl_session_close(&session);
  return status;
}
