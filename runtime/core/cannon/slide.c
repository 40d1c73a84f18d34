/* Sliding, by leapfrog: each step starts with all the change in velocity that the air, the supports
 * and their friction make, and then goes straight. */
#include "cannon/mover.h"

#define MAX_SUPPORTS 4
#define MAX_TRIES 10
/* m/s. The least that it is lifted by, off a surface that swings into it. */
#define LIFT 2e-3
/* Metres. A surface this near holds a shell up. */
#define NEAR 1e-6

typedef struct supports {
  vl_vec3 normals[MAX_SUPPORTS];
  const vl_body *bodies[MAX_SUPPORTS];
  int count;
  vl_vec3 frame;  /* a velocity at which the shell keeps its distance from all of them */
  vl_vec3 ground; /* the first one's own, towards which friction drags it */
  double friction;
  bool any_moves;
  double pull; /* the speed that this step has added: closing by that much is no impact */
} supports;

static void add_support(const vl_mover *mover, vl_shell *shell, const vl_contact *contact,
                        supports *held) {
  const vl_body *body = contact->body;
  vl_vec3 normal = contact->touch.normal;
  vl_vec3 point = vl_add_scaled(shell->position, normal, -mover->rules->radius);
  vl_vec3 surface = vl_surface_velocity(mover, body, point, shell->start);
  if (held->count == 0) {
    held->ground = surface;
    held->frame = surface;
    held->friction = vl_material_of(mover->rules, body).friction;
  } else {
    vl_vec3 way = vl_slide(normal, held->normals[held->count - 1]);
    double gain = vl_max(vl_dot(way, normal), 0.01);
    held->frame =
        vl_add_scaled(held->frame, way, vl_dot(vl_sub(surface, held->frame), normal) / gain);
  }
  bool moves = body->is_moving && mover->clock != NULL;
  held->any_moves |= moves;
  held->bodies[held->count] = body;
  held->normals[held->count++] = normal;
  if (!moves) {
    /* Grazes too shallow to notice would add up, and a shell of no radius would sink through. Out
     * of a deep overlap only the first support pushes it, so that two cannot fight. */
    double radius = vl_max(mover->rules->radius, vl_hair(0));
    double depth = radius - vl_shell_nearest(body, contact->part, shell->position).distance;
    shell->position = vl_add_scaled(shell->position, normal,
                                    depth < VL_TOUCH || held->count == 1 ? vl_max(depth, 0) : 0);
  }
}

/* Returns whether friction has stopped it. */
static bool constrain(const supports *held, vl_vec3 wanted, vl_vec3 *velocity) {
  vl_vec3 relative = vl_sub(wanted, held->frame);
  vl_vec3 allowed = vl_slide_among(relative, held->normals, held->count);
  vl_vec3 ground = vl_slide_among(vl_sub(held->ground, held->frame), held->normals, held->count);
  vl_vec3 slip = vl_brake(vl_sub(allowed, ground), held->friction * vl_distance(relative, allowed));
  *velocity = vl_add(held->frame, vl_add(ground, slip));
  return vl_largest(slip) < 1e-9;
}

/* The velocity that the air alone would give it for this step. */
static vl_vec3 start_step(const vl_air *air, vl_shell *shell) {
  double kick = shell->notes.step_left < 0 ? VL_SLIDE_STEP / 2 : VL_SLIDE_STEP;
  shell->notes.step_left = (float)VL_SLIDE_STEP;
  vl_arc arc = vl_arc_launch(shell->position, shell->velocity, air->gravity, air->drag, air->wind);
  return vl_arc_after(&arc, kick).velocity;
}

/* Still bodies are traced for the whole step, so that where the tick ends makes no difference. */
static vl_contact look_ahead(const vl_mover *mover, const vl_shell *shell) {
  vl_arc arc = {shell->position, shell->velocity};
  vl_contact still =
      vl_shell_trace(mover, shell, VL_SEES_STILL, &arc, shell->start, shell->notes.step_left);
  if (!mover->watches) {
    return still;
  }
  double duration = vl_clamp(mover->clock->end - shell->start, 0, still.touch.time);
  vl_contact moving = vl_shell_trace(mover, shell, VL_SEES_CHANGED, &arc, shell->start, duration);
  return moving.body != NULL ? moving : still;
}

static bool is_among(const supports *held, vl_vec3 normal) {
  for (int i = 0; i < held->count; i++) {
    if (vl_dot(held->normals[i], normal) > 1 - 1e-9) {
      return true;
    }
  }
  return false;
}

/* A velocity that leaves every support at least this fast, unless they all but face each other. */
static vl_vec3 lift_off(const supports *held, double speed) {
  vl_vec3 way = vl_all(0);
  for (int i = 0; i < held->count; i++) {
    way = vl_add(way, held->normals[i]);
  }
  way = vl_normalize(way);
  double least = 1;
  for (int i = 0; i < held->count; i++) {
    least = vl_min(least, vl_dot(way, held->normals[i]));
  }
  return vl_scale(way, speed / vl_max(least, 0.1));
}

/* Gathers the surfaces that it is pressed against, until it can move or has stopped. Returns
 * whether it has stopped. A turning surface curves into a straight leg, so the more often one comes
 * back, the harder the shell hops off it. */
static bool find_supports(const vl_mover *mover, vl_shell *shell, vl_vec3 wanted, supports *held) {
  uint8_t chatter = shell->notes.chatter;
  bool is_stopped = false;
  double lift = 0;
  shell->velocity = wanted;
  for (int i = 0; i < MAX_TRIES; i++) {
    vl_contact contact = look_ahead(mover, shell);
    if (contact.body == NULL) {
      return is_stopped;
    }
    vl_vec3 surface = vl_surface_velocity(mover, contact.body, shell->position, shell->start);
    double closing = vl_dot(vl_sub(surface, shell->velocity), contact.touch.normal);
    if (closing * contact.touch.time > NEAR || closing > VL_GENTLE + held->pull) {
      return is_stopped;
    }
    bool is_new = held->count < MAX_SUPPORTS && !is_among(held, contact.touch.normal);
    if (is_new) {
      add_support(mover, shell, &contact, held);
    }
    if (held->any_moves && (!is_new || chatter > 1)) {
      lift = vl_max(3 * lift, LIFT * (1 + chatter));
    } else if (!is_new) {
      break;
    }
    is_stopped = constrain(held, chatter > VL_STALLED ? held->frame : wanted, &shell->velocity);
    shell->velocity = vl_add(shell->velocity, lift_off(held, lift));
  }
  shell->velocity = held->frame;
  return true;
}

bool vl_shell_slide(const vl_mover *mover, vl_shell *shell) {
  vl_shell_notes *notes = &shell->notes;
  bool is_new_step = !(notes->step_left > 0);
  vl_vec3 before = shell->velocity;
  vl_vec3 wanted = is_new_step ? start_step(&mover->rules->air, shell) : before;
  supports held = {.pull = notes->chatter > VL_JAMMED ? INFINITY : vl_distance(wanted, before)};
  notes->gait = VL_SLIDING;
  if (notes->chatter > VL_CRUSHED) {
    shell->velocity = vl_all(0);
    return notes->has_rested;
  }
  bool is_stopped = find_supports(mover, shell, wanted, &held);
  if (!is_new_step) {
    return notes->has_rested;
  }
  /* One that has only just stopped may be at the top of its run up a slope. */
  bool lies_still =
      is_stopped && vl_distance(before, shell->velocity) < (held.any_moves ? 0.05 : 1e-9);
  if (held.count == 0 && notes->chatter == 0) {
    shell->velocity = before;
    notes->gait = VL_FLYING;
  } else if (lies_still && !held.any_moves) {
    shell->velocity = vl_all(0);
    notes->gait = VL_RESTING;
    notes->step_left = 0;
    notes->body = held.bodies[0]->id.index;
    notes->part = held.bodies[held.count - 1]->id.index;
  }
  /* Only slipping or an impact ends a rest: not a hop behind a support that sinks. */
  return lies_still || (notes->has_rested && (is_stopped || held.count == 0));
}
