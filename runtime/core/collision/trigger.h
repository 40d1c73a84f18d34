/* Bodies that hear others enter and leave them. */
#ifndef VOLLEY_CORE_TRIGGER_H
#define VOLLEY_CORE_TRIGGER_H

#include "collision/space.h"

/* A body in a trigger. They sort by the two births. */
typedef struct vl_visit {
  uint64_t visitor_birth;
  uint64_t trigger_birth;
  vl_id visitor;
  vl_id trigger;
  bool was_inside; /* when the last tick ended */
} vl_visit;

static inline bool vl_is_trigger(const vl_body_def *def) {
  return (def->on_enter || def->on_exit) && def->detects.enabled;
}

bool vl_triggers_tick(vl_space *space);
/* The body is being destroyed, and leaves the triggers that it is in. */
void vl_triggers_forget(vl_space *space, const vl_body *body);
void vl_triggers_hash(const vl_space *space, uint64_t *hash);

#endif
