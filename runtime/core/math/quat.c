#include "volley/quat.h"

static double quat_dot(vl_quat a, vl_quat b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static bool quat_same(vl_quat a, vl_quat b) {
  return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

vl_quat vl_quat_mul(vl_quat outer, vl_quat inner) {
  return (vl_quat){
      outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y,
      outer.w * inner.y - outer.x * inner.z + outer.y * inner.w + outer.z * inner.x,
      outer.w * inner.z + outer.x * inner.y - outer.y * inner.x + outer.z * inner.w,
      outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z,
  };
}

vl_quat vl_quat_normalize(vl_quat q) {
  double length = sqrt(quat_dot(q, q));
  if (!(length > 0)) {
    return vl_quat_identity();
  }
  /* Leaving a unit quaternion alone lets a rotation be read and written back unchanged. */
  if (fabs(length - 1) < 1e-15) {
    return q;
  }
  return (vl_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

vl_quat vl_quat_from_axis(vl_vec3 axis, double degrees) {
  double sine = 0;
  double cosine = 0;
  vl_sin_cos_degrees(degrees / 2, &sine, &cosine);
  vl_vec3 unit = vl_normalize(axis);
  if (vl_same(unit, vl_v3(0, 0, 0))) {
    return vl_quat_identity();
  }
  return (vl_quat){unit.x * sine, unit.y * sine, unit.z * sine, cosine};
}

vl_quat vl_quat_from_angles(vl_angles angles) {
  vl_quat yaw = vl_quat_from_axis(vl_v3(0, -1, 0), angles.yaw);
  vl_quat pitch = vl_quat_from_axis(vl_v3(1, 0, 0), angles.pitch);
  vl_quat roll = vl_quat_from_axis(vl_v3(0, 0, -1), angles.roll);
  return vl_quat_mul(yaw, vl_quat_mul(pitch, roll));
}

vl_angles vl_quat_angles(vl_quat q) {
  vl_axes axes = vl_quat_axes(q);
  double level = sqrt(axes.forward.x * axes.forward.x + axes.forward.z * axes.forward.z);
  double pitch = vl_degrees(vl_atan2(axes.forward.y, level));
  if (level < 1e-9) {
    return (vl_angles){vl_degrees(vl_atan2(axes.right.z, axes.right.x)), pitch, 0};
  }
  double yaw = vl_degrees(vl_atan2(axes.forward.x, -axes.forward.z));
  return (vl_angles){yaw, pitch, vl_degrees(vl_atan2(0 - axes.right.y, axes.up.y))};
}

vl_quat vl_quat_from_axes(vl_axes axes) {
  vl_vec3 x = axes.right;
  vl_vec3 y = axes.up;
  vl_vec3 z = vl_negate(axes.forward);
  /* Each row is the quaternion times one of its components; the largest is the most exact. */
  if (x.x + y.y + z.z > 0) {
    return vl_quat_normalize((vl_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
  }
  if (x.x >= y.y && x.x >= z.z) {
    return vl_quat_normalize((vl_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y});
  }
  if (y.y >= z.z) {
    return vl_quat_normalize((vl_quat){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z});
  }
  return vl_quat_normalize((vl_quat){z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x});
}

vl_axes vl_quat_axes(vl_quat q) {
  return (vl_axes){vl_rotate(q, vl_v3(1, 0, 0)), vl_rotate(q, vl_v3(0, 1, 0)),
                   vl_rotate(q, vl_v3(0, 0, -1))};
}

vl_quat vl_quat_slerp(vl_quat from, vl_quat to, double t) {
  vl_quat turn = vl_quat_mul(vl_quat_inverse(from), to);
  vl_vec3 axis = vl_scale(vl_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
  double degrees = 2 * vl_degrees(vl_atan2(vl_length(axis), fabs(turn.w)));
  return vl_quat_mul(from, vl_quat_from_axis(axis, degrees * t));
}

vl_axes vl_axes_facing(vl_vec3 forward, vl_vec3 up) {
  vl_axes axes = {.forward = vl_normalize(forward)};
  if (vl_same(axes.forward, vl_v3(0, 0, 0))) {
    axes.forward = vl_v3(0, 0, -1);
  }
  vl_vec3 right = vl_cross(axes.forward, up);
  if (!(vl_dot(right, right) > 1e-18 * vl_dot(up, up))) {
    /* As if it had pitched there from facing -Z. */
    right = fabs(axes.forward.x) < 0.9 ? vl_v3(1, 0, 0) : vl_v3(0, 0, axes.forward.x);
    right = vl_add_scaled(right, axes.forward, -vl_dot(right, axes.forward));
  }
  axes.right = vl_normalize(right);
  axes.up = vl_cross(axes.right, axes.forward);
  return axes;
}

vl_pose vl_pose_mul(vl_pose parent, vl_pose local) {
  return (vl_pose){vl_pose_apply(parent, local.position),
                   vl_quat_mul(parent.rotation, local.rotation)};
}

vl_pose vl_pose_mix(vl_pose from, vl_pose to, double t) {
  if (t == 0 || t == 1) {
    return t == 0 ? from : to;
  }
  bool turns = !quat_same(from.rotation, to.rotation);
  return (vl_pose){vl_mix(from.position, to.position, t),
                   turns ? vl_quat_slerp(from.rotation, to.rotation, t) : to.rotation};
}
