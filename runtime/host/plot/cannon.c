/* A cannon's trajectory as it is aimed, from its own prediction, and its reach at other pitches. */
#include "volley/cannon.h"

#include "plot/figures.h"

enum {
  steps_per_flight = 300
};

typedef struct flight {
  vl_prediction prediction;
  double step;
  double lifetime;
} flight;

/* Once to learn how long it flies, and again at a step to suit. */
static bool predict(vl_world *world, vl_id cannon, double bounces, flight *shell) {
  vl_predict_options options;
  vl_value_default(&vl_predict_option, &options);
  options.step = 0.02;
  options.bounces = bounces;
  if (!vl_cannon_predict(world, cannon, &options, &shell->prediction)) {
    return false;
  }
  options.step *= vl_max(shell->prediction.points.count - 1, 1) / steps_per_flight;
  shell->step = options.step;
  shell->lifetime = ((const vl_cannon_def *)vl_def_of(world, cannon, &vl_cannon_type))->lifetime;
  return vl_cannon_predict(world, cannon, &options, &shell->prediction);
}

/* The hits go between the points, so that each bounce has its corner. */
static void add_path(const vl_flight_views *views, vl_series series, const flight *shell) {
  vl_flight_series path = vl_flight_add(views, series);
  const vl_vec3 *points = shell->prediction.points.items;
  const vl_shot_hit *hits = shell->prediction.hits.items;
  uint32_t next_hit = 0;
  for (uint32_t i = 0; i < shell->prediction.points.count; i++) {
    double time = vl_min(i * shell->step, shell->lifetime);
    for (; next_hit < shell->prediction.hits.count && hits[next_hit].time <= time; next_hit++) {
      vl_flight_sample(views, path, hits[next_hit].time, hits[next_hit].hit.position, NULL);
    }
    if (next_hit == 0 || vl_distance(points[i], hits[next_hit - 1].hit.position) > 1e-9) {
      vl_flight_sample(views, path, time, points[i], NULL);
    }
  }
}

static bool swerves(const vl_flight_views *views, const flight *shell) {
  vl_vec3 right = vl_cross(views->ahead, vl_v3(0, 1, 0));
  for (uint32_t i = 0; i < shell->prediction.points.count; i++) {
    vl_vec3 offset = vl_sub(((const vl_vec3 *)shell->prediction.points.items)[i], views->origin);
    if (fabs(vl_dot(offset, right)) > 0.01 + 0.001 * vl_length(offset)) {
      return true;
    }
  }
  return false;
}

static void add_aimed(vl_sheet *sheet, const vl_flight_views *views, const char *name,
                      const flight *shell) {
  add_path(views, (vl_series){name, "shell", "shell", VL_PEN_LINE, VL_INK_BLUE}, shell);
  vl_series muzzle = {name, "muzzle", "muzzle", VL_PEN_DOTS, VL_INK_GREEN};
  vl_flight_sample(views, vl_flight_add(views, muzzle), 0, views->origin, NULL);
  vl_list hits = shell->prediction.hits;
  vl_flight_series dots = vl_flight_add(
      views, (vl_series){name, "hits", hits.count > 0 ? "hits" : NULL, VL_PEN_DOTS, VL_INK_ORANGE});
  for (uint32_t i = 0; i < hits.count; i++) {
    const vl_shot_hit *hit = (const vl_shot_hit *)hits.items + i;
    const char *label =
        i == 0 || i + 1 == hits.count ? vl_sheet_text(sheet, "%.3g s", hit->time) : NULL;
    vl_flight_sample(views, dots, hit->time, hit->hit.position, label);
  }
}

static bool add_fan(vl_sheet *sheet, vl_world *world, vl_id cannon, vl_flight_views views,
                    const char *name) {
  static const double pitches[] = {15, 30, 45, 60, 75};
  vl_range limits =
      ((const vl_cannon_def *)vl_def_of(world, cannon, &vl_cannon_type))->pitch_limits;
  views.side = NULL;
  for (int i = 0; i < (int)(sizeof pitches / sizeof *pitches); i++) {
    flight shell;
    if (pitches[i] < limits.min || pitches[i] > limits.max) {
      continue;
    }
    if (!vl_set_field(world, cannon, vl_field_named(vl_cannon_type.options, "pitch"),
                      &pitches[i]) ||
        !predict(world, cannon, 0, &shell)) {
      return false;
    }
    if (views.side == NULL) {
      views.side = vl_side_chart(sheet, vl_sheet_text(sheet, "%s: at other pitches", name),
                                 "As far as the first bounce");
    }
    add_path(&views,
             (vl_series){name, vl_sheet_text(sheet, "pitch %g", pitches[i]),
                         vl_sheet_text(sheet, "%g\xC2\xB0", pitches[i]), VL_PEN_LINE, i},
             &shell);
  }
  return true;
}

bool vl_plot_cannon(vl_plotter *plotter, vl_world *world, vl_id cannon, const char *name) {
  vl_sheet *sheet = &plotter->sheet;
  const vl_cannon_def *def = vl_def_of(world, cannon, &vl_cannon_type);
  flight shell;
  if (!predict(world, cannon, VL_NONE, &shell)) {
    return false;
  }
  vl_quat turret = vl_quat_mul(vl_world_pose(world, cannon).rotation,
                               vl_quat_from_angles((vl_angles){.yaw = def->yaw}));
  vl_flight_views views = vl_flight_views_along(*(const vl_vec3 *)shell.prediction.points.items,
                                                vl_quat_axes(turret).forward);
  views.side = vl_side_chart(sheet, vl_sheet_text(sheet, "%s: from the side", name),
                             vl_sheet_text(sheet, "%.4g m/s at a pitch of %.3g degrees",
                                           def->power / def->mass, def->pitch));
  bool needs_above = swerves(&views, &shell);
  views.above = needs_above ? vl_above_chart(sheet, name) : NULL;
  add_aimed(sheet, &views, name, &shell);
  return needs_above || add_fan(sheet, world, cannon, views, name);
}
