#include "volley/curve.h"

#include "volley/bezier.h"
#include "volley/type.h"

typedef struct piece {
  vl_ruler ruler;
  double start;
} piece;

typedef struct curve_record {
  vl_curve_def def;
  vl_array pieces;
  double length;
} curve_record;

static bool configure(vl_world *world, void *record, const vl_option *changed) {
  (void)changed;
  curve_record *self = record;
  const vl_vec3 *points = self->def.points.items;
  uint32_t count = self->def.points.count;
  if (count > 4 && count % 3 != 1) {
    return vl_fail(world, "points must be 2 to 4 points, or 7, 10, 13 ... for a chain, not %u",
                   count);
  }
  uint32_t piece_count = (count + 1) / 3;
  if (!vl_array_reserve(world, &self->pieces, piece_count, sizeof(piece))) {
    return false;
  }
  piece *pieces = self->pieces.items;
  self->pieces.count = piece_count;
  self->length = 0;
  for (size_t i = 0; i < piece_count; i++) {
    vl_bezier cubic = vl_bezier_from(points + 3 * i, count < 4 ? (int)count : 4);
    pieces[i] = (piece){vl_ruler_of(&cubic), self->length};
    self->length += vl_ruler_length(&pieces[i].ruler);
  }
  return true;
}

static void release(vl_world *world, void *record) {
  vl_array_free(world, &((curve_record *)record)->pieces, sizeof(piece));
}

static vl_curve_point point_on(const piece *part, double t, double distance) {
  return (vl_curve_point){vl_bezier_point(&part->ruler.curve, t),
                          vl_bezier_tangent(&part->ruler.curve, t), distance};
}

vl_curve_point vl_curve_at(const vl_world *world, vl_id curve, double distance) {
  const curve_record *self = vl_record_of(world, curve, &vl_curve_type);
  if (self == NULL) {
    return (vl_curve_point){0};
  }
  distance = vl_clamp(distance, 0, self->length);
  const piece *part = self->pieces.items;
  for (uint32_t left = self->pieces.count; left > 1; left -= left / 2) {
    part += part[left / 2].start <= distance ? left / 2 : 0;
  }
  double t =
      distance == self->length ? 1 : vl_ruler_parameter(&part->ruler, distance - part->start);
  return point_on(part, t, distance);
}

vl_curve_point vl_curve_closest(const vl_world *world, vl_id curve, vl_vec3 point) {
  const curve_record *self = vl_record_of(world, curve, &vl_curve_type);
  vl_curve_point best = {0};
  double least = INFINITY;
  for (uint32_t i = 0; self != NULL && i < self->pieces.count; i++) {
    const piece *part = (const piece *)self->pieces.items + i;
    if (vl_distance(part->ruler.curve.points[0], point) - vl_ruler_length(&part->ruler) > least) {
      continue;
    }
    double t = vl_bezier_closest(&part->ruler.curve, point);
    double distance = vl_distance(vl_bezier_point(&part->ruler.curve, t), point);
    if (distance < least) {
      least = distance;
      best = point_on(part, t, part->start + vl_ruler_distance(&part->ruler, t));
    }
  }
  return best;
}

static const vl_option options[] = {
    {"object", VL_INCLUDE, .members = vl_object_options, .size = sizeof(vl_object_def)},
    {"points", VL_LIST, offsetof(vl_curve_def, points),
     .element = &(const vl_option){"", VL_VECTOR, .unit = "m"},
     .limits = &(const vl_limits){2, 100000}, .flags = VL_REQUIRED,
     .help = "2 to 4 control points; or 7, 10, 13 ... for a chain of cubics."},
    {"length", VL_NUMBER, offsetof(curve_record, length), .flags = VL_READ_ONLY, .unit = "m",
     .help = "The length along the curve."},
    {0},
};

const vl_type vl_curve_type = {
    .name = "curve",
    .help = "A Bezier path to follow by distance.",
    .options = options,
    .def_size = sizeof(vl_curve_def),
    .record_size = sizeof(curve_record),
    .configure = configure,
    .release = release,
};
