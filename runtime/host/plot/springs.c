/* The curves of springs and recoils, and spray patterns. */
#include "plot/figures.h"
#include "plot/response.h"

enum {
  random_shots = 30,
  most_shots = 200,
  steps_per_shot = 10
};

static bool add_responses(vl_chart *chart, vl_world *world, const vl_plotted *objects, vl_push push,
                          bool tells_tuning) {
  const vl_type *type = vl_type_of(world, objects->ids[0]);
  double seconds = 0;
  for (int i = 0; i < objects->count; i++) {
    seconds = vl_max(seconds, vl_response_time(type, vl_def_of(world, objects->ids[i], type)));
  }
  for (int i = 0; chart != NULL && i < objects->count; i++) {
    const void *def = vl_def_of(world, objects->ids[i], type);
    double values[VL_RESPONSE_STEPS + 1];
    if (!vl_response_sample(type, def, push, seconds, values)) {
      return vl_fail(world, "not enough memory");
    }
    vl_spring_tuning tuning =
        type == &vl_spring_type ? vl_tuning_of(def) : ((const vl_recoil_def *)def)->tuning;
    const char *legend = vl_sheet_text(chart->sheet, "%s: %.4g Hz, damping %.3g", objects->names[i],
                                       tuning.frequency, tuning.damping);
    const char *spring_name = push == VL_PUSH_STEP ? "step" : "impulse";
    vl_series *series = vl_chart_add(
        chart, (vl_series){objects->names[i], type == &vl_spring_type ? spring_name : "kick",
                           tells_tuning ? legend : objects->names[i], .ink = i});
    for (int k = 0; k <= VL_RESPONSE_STEPS; k++) {
      double time = seconds * k / VL_RESPONSE_STEPS;
      vl_series_add(series, (vl_sample){time, time, values[k]});
    }
  }
  return true;
}

bool vl_plot_springs(vl_plotter *plotter, vl_world *world, const vl_plotted *springs) {
  vl_chart step = {"Springs: a step", "From rest at 0, toward a target of 1", "time (s)", "value"};
  vl_chart impulse = {"Springs: an impulse",
                      "From rest on the target, with a velocity of 1 a second", "time (s)",
                      "value"};
  return add_responses(vl_sheet_add(&plotter->sheet, step), world, springs, VL_PUSH_STEP, true) &&
         add_responses(vl_sheet_add(&plotter->sheet, impulse), world, springs, VL_PUSH_IMPULSE,
                       false);
}

/* A shot leaves along the sight as it stands, and then kicks. */
static bool fire_spray(vl_world *world, vl_id recoil, int shots, vl_series *path, vl_series *dots) {
  bool has_pattern = ((const vl_recoil_def *)vl_def_of(world, recoil, NULL))->pattern.count > 1;
  bool is_fine = true;
  for (int step = 0; is_fine && dots != NULL && step <= (shots - 1) * steps_per_shot; step++) {
    vl_kick sight = vl_recoil_output_of(world, recoil).angles;
    vl_sample sample = {vl_world_clock(world)->time, sight.yaw, sight.pitch};
    vl_series_add(path, sample);
    if (step % steps_per_shot == 0) {
      int shot = 1 + step / steps_per_shot;
      bool is_numbered =
          shot == 1 || (has_pattern && (shot == shots || shot % (shots > 50 ? 20 : 5) == 0));
      sample.label = is_numbered ? vl_sheet_text(dots->sheet, "%d", shot) : NULL;
      vl_series_add(dots, sample);
      is_fine = vl_recoil_kick(world, recoil, NULL, 1, NULL);
    }
    is_fine = is_fine && vl_step(world, NULL);
  }
  return is_fine;
}

static bool plot_spray(vl_plotter *plotter, vl_world *world, const vl_plotted *recoils, int index) {
  vl_sheet *sheet = &plotter->sheet;
  const char *name = recoils->names[index];
  const vl_recoil_def *def = vl_def_of(world, recoils->ids[index], &vl_recoil_type);
  int shots = def->pattern.count > 1 ? (int)vl_min(def->pattern.count, most_shots) : random_shots;
  vl_chart *chart = vl_sheet_add(
      sheet, (vl_chart){vl_sheet_text(sheet, "%s: spray", name),
                        vl_sheet_text(sheet, "%d shots, %g s apart", shots, plotter->interval),
                        "yaw (degrees)", "pitch (degrees)", .is_to_scale = true});
  vl_series *path =
      vl_chart_add(chart, (vl_series){name, "sight", "sight", VL_PEN_THIN, VL_INK_GREY});
  vl_series *dots = vl_chart_add(chart, (vl_series){name, "shots", "shots", VL_PEN_DOTS, index});
  vl_world_def alone_def = vl_world_default_def();
  alone_def.seed = vl_world_def_of(world)->seed;
  alone_def.tick_rate = vl_clamp(steps_per_shot / plotter->interval, 1, 10000);
  vl_id copy;
  vl_world *alone = vl_isolate(&vl_recoil_type, def, &alone_def, &copy);
  if (alone == NULL) {
    return vl_fail(world, "not enough memory");
  }
  bool is_fine =
      fire_spray(alone, copy, shots, path, dots) || vl_fail(world, "%s", vl_error(alone));
  vl_world_destroy(alone);
  return is_fine;
}

bool vl_plot_recoils(vl_plotter *plotter, vl_world *world, const vl_plotted *recoils) {
  vl_chart kick = {"Recoil: one kick", "The first of a pattern, or the middle of the ranges",
                   "time (s)", "pitch (degrees)"};
  bool is_fine =
      add_responses(vl_sheet_add(&plotter->sheet, kick), world, recoils, VL_PUSH_STEP, true);
  for (int i = 0; is_fine && i < recoils->count; i++) {
    is_fine = plot_spray(plotter, world, recoils, i);
  }
  return is_fine;
}
