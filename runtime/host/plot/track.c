/* A track as a map, in its own space, with its puzzle's solution and traps. */
#include <string.h>

#include "plot/figures.h"
#include "volley/bezier.h"
#include "volley/puzzle.h"

enum {
  steps_per_curve = 16,
  most_marked_links = 600, /* a larger track's waypoints would be a blur */
  most_named_waypoints = 80
};

typedef struct map {
  vl_world *world;
  vl_id track;
  const char *name;
  bool is_upright;
  vl_chart *chart;
  uint32_t link_count;
} map;

static vl_sample sample_at(const map *plan, vl_vec3 point, const char *label) {
  return (vl_sample){NAN, point.x, plan->is_upright ? point.y : point.z, label};
}

/* A way is twice a link's index, plus 1 to run it backward. Returns the point half way along. */
static vl_vec3 add_way(const map *plan, vl_series *series, uint32_t way) {
  vl_link_info link = {0};
  vl_rails_link(plan->world, plan->track, way / 2, &link);
  vl_bezier curve = vl_bezier_from(link.points, 4);
  bool is_straight = link.length < vl_distance(link.points[0], link.points[3]) * (1 + 1e-9);
  int steps = is_straight ? 1 : steps_per_curve;
  for (int i = 0; i <= steps; i++) {
    double t = (double)(way % 2 == 0 ? i : steps - i) / steps;
    vl_series_add(series, sample_at(plan, vl_bezier_point(&curve, t), NULL));
  }
  return vl_bezier_point(&curve, 0.5);
}

static void add_links(map *plan, vl_sheet *sheet) {
  for (vl_link_info link; vl_rails_link(plan->world, plan->track, plan->link_count, &link);) {
    vl_series series = {plan->name, vl_sheet_text(sheet, "%s to %s", link.from, link.to),
                        plan->link_count == 0 ? "track" : NULL, VL_PEN_WIDE, VL_INK_GREY};
    add_way(plan, vl_chart_add(plan->chart, series), 2 * plan->link_count++);
  }
}

static vl_vec3 point_of(const map *plan, const char *waypoint) {
  vl_pose pose = {0};
  vl_rails_point(plan->world, plan->track, waypoint, &pose);
  return vl_pose_unapply(vl_world_pose(plan->world, plan->track), pose.position);
}

static int links_at(const map *plan, const char *waypoint) {
  int count = 0;
  vl_link_info link;
  for (uint32_t i = 0; vl_rails_link(plan->world, plan->track, i, &link); i++) {
    count += (strcmp(link.from, waypoint) == 0) + (strcmp(link.to, waypoint) == 0);
  }
  return count;
}

/* Adds the series with its first sample, so that the legend lists only what is there. */
static void add_marker(const map *plan, vl_series **series, vl_series looks, vl_sample sample) {
  looks.object = plan->name;
  looks.legend = looks.name;
  *series = *series != NULL ? *series : vl_chart_add(plan->chart, looks);
  vl_series_add(*series, sample);
}

static void add_waypoints(const map *plan, vl_sheet *sheet) {
  vl_series *plain = NULL;
  vl_series *switches = NULL;
  int count = 0;
  const char *name = NULL;
  for (uint32_t i = 0; i < 2 * most_marked_links &&
                       (name = vl_rails_waypoint_name(plan->world, plan->track, i)) != NULL;
       i++) {
    if (vl_rails_is_bend(plan->world, plan->track, name)) {
      continue;
    }
    const char *label = count++ < most_named_waypoints ? vl_sheet_text(sheet, "%s", name) : NULL;
    vl_sample sample = sample_at(plan, point_of(plan, name), label);
    if (links_at(plan, name) > 2) {
      add_marker(plan, &switches,
                 (vl_series){.name = "switch", .pen = VL_PEN_DOTS, .ink = VL_INK_ORANGE}, sample);
    } else {
      add_marker(plan, &plain,
                 (vl_series){.name = "waypoint", .pen = VL_PEN_DOTS, .ink = VL_INK_WHITE}, sample);
    }
  }
}

static void add_solution(const map *plan, vl_sheet *sheet, const vl_play *play) {
  const uint32_t *ways = play->ways.items;
  vl_series *route = vl_chart_add(
      plan->chart, (vl_series){plan->name, "solution", "solution", VL_PEN_LINE, VL_INK_GREEN});
  for (uint32_t i = 0; i < play->ways.count; i++) {
    add_way(plan, route, ways[i]);
  }
  vl_series *pulls = NULL;
  for (uint32_t i = 0; i < play->steps.count; i++) {
    const vl_pull *pull = (const vl_pull *)play->steps.items + i;
    uint32_t leg = (uint32_t)pull->index - 2;
    vl_vec3 point = leg < play->ways.count
                        ? add_way(plan, NULL, ways[leg])
                        : point_of(plan, ((const char *const *)play->route.items)[pull->index - 1]);
    add_marker(plan, &pulls, (vl_series){.name = "pull", .pen = VL_PEN_RINGS, .ink = VL_INK_GREEN},
               sample_at(plan, point, vl_sheet_text(sheet, "%u: %s", i + 1, pull->lever)));
  }
}

static void add_traps(const map *plan, vl_list traps) {
  vl_series *rings = NULL;
  for (uint32_t i = 0; i < traps.count; i++) {
    const vl_trap *trap = (const vl_trap *)traps.items + i;
    vl_vec3 point =
        trap->way != UINT32_MAX ? add_way(plan, NULL, trap->way) : point_of(plan, trap->waypoint);
    add_marker(plan, &rings, (vl_series){.name = "trap", .pen = VL_PEN_RINGS, .ink = VL_INK_RED},
               sample_at(plan, point, NULL));
  }
}

static bool add_puzzle(const map *plan, vl_sheet *sheet, const vl_puzzle *puzzle) {
  vl_report report;
  if (!vl_rails_analyze(plan->world, plan->track, puzzle, &report)) {
    return false;
  }
  char verdict[512];
  vl_report_describe(&report, verdict, sizeof verdict);
  plan->chart->subtitle = vl_sheet_text(sheet, "%s", verdict);
  if (report.outcome == VL_SOLVABLE) {
    add_solution(plan, sheet, &report.solution);
    add_traps(plan, report.traps);
  }
  vl_report_free(plan->world, &report);
  return true;
}

bool vl_plot_track(vl_plotter *plotter, vl_world *world, vl_id track, const char *name) {
  vl_sheet *sheet = &plotter->sheet;
  const vl_rails_def *def = vl_def_of(world, track, &vl_rails_type);
  map plan = {world, track, name, def->plane == VL_PLANE_XY};
  plan.chart =
      vl_sheet_add(sheet, (vl_chart){vl_sheet_text(sheet, "%s: map", name), NULL, "x (m)",
                                     plan.is_upright ? "y (m)" : "z (m)", .is_to_scale = true,
                                     .is_y_down = !plan.is_upright, .is_large = true});
  add_links(&plan, sheet);
  if (plan.chart != NULL && def->puzzle.enabled && !add_puzzle(&plan, sheet, &def->puzzle)) {
    return false;
  }
  if (plan.link_count <= most_marked_links) {
    add_waypoints(&plan, sheet);
  }
  return true;
}
