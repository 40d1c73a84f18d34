/* The two views that salvos and cannons share. */
#include "plot/figures.h"

vl_flight_views vl_flight_views_along(vl_vec3 origin, vl_vec3 direction) {
  vl_vec3 level = vl_v3(direction.x, 0, direction.z);
  return (vl_flight_views){origin, vl_length(level) > 1e-9 ? vl_normalize(level) : vl_v3(0, 0, -1)};
}

vl_chart *vl_side_chart(vl_sheet *sheet, const char *title, const char *subtitle) {
  return vl_sheet_add(sheet, (vl_chart){title, subtitle, "ahead (m)", "height (m)",
                                        .is_to_scale = true, .is_grounded = true});
}

vl_chart *vl_above_chart(vl_sheet *sheet, const char *name) {
  return vl_sheet_add(sheet,
                      (vl_chart){vl_sheet_text(sheet, "%s: from above", name), NULL, "ahead (m)",
                                 "to the right (m)", .is_to_scale = true, .is_y_down = true});
}

vl_flight_series vl_flight_add(const vl_flight_views *views, vl_series series) {
  vl_series *side = vl_chart_add(views->side, series);
  series.legend = NULL;
  return (vl_flight_series){side, vl_chart_add(views->above, series)};
}

void vl_flight_sample(const vl_flight_views *views, vl_flight_series series, double time,
                      vl_vec3 point, const char *label) {
  vl_vec3 offset = vl_sub(point, views->origin);
  double ahead = vl_dot(offset, views->ahead);
  double right = vl_dot(offset, vl_cross(views->ahead, vl_v3(0, 1, 0)));
  vl_series_add(series.side, (vl_sample){time, ahead, point.y, label});
  vl_series_add(series.above, (vl_sample){time, ahead, right});
}
