/* A priority queue of moments: a binary heap. All zeros is empty. */
#ifndef VOLLEY_QUEUE_H
#define VOLLEY_QUEUE_H

#include "volley/memory.h"

typedef struct vl_moment {
  double time;
  uint64_t order; /* breaks ties */
  uint64_t item;
} vl_moment;

static inline bool vl_moment_precedes(vl_moment a, vl_moment b) {
  /* With no branch: in a heap the answer is a toss of a coin. */
  return (a.time < b.time) | ((a.time == b.time) & (a.order < b.order));
}

typedef struct vl_queue {
  vl_array moments;
} vl_queue;

bool vl_queue_push(vl_world *world, vl_queue *queue, vl_moment moment);
/* The earliest, or NULL. */
static inline const vl_moment *vl_queue_first(const vl_queue *queue) {
  return queue->moments.count > 0 ? (const vl_moment *)queue->moments.items : NULL;
}
/* Removes the earliest, which must exist. The next push cannot fail. */
vl_moment vl_queue_pop(vl_queue *queue);
/* Removes every moment that `keep` rejects. */
void vl_queue_filter(vl_queue *queue, bool (*keep)(const void *user, vl_moment), const void *user);
void vl_queue_free(vl_world *world, vl_queue *queue);

/* A queue for moments that mostly arrive in order. Those join a line, at no cost but a copy, and
 * only the others go into a heap. All zeros is empty. */
typedef struct vl_timetable {
  vl_array line; /* of vl_moment, sorted; those before `front` have left */
  uint32_t front;
  vl_queue early;
} vl_timetable;

/* For one more at the end of a line that is full. */
bool vl_timetable_make_room(vl_world *world, vl_timetable *table);

static inline bool vl_timetable_push(vl_world *world, vl_timetable *table, vl_moment moment) {
  vl_array *line = &table->line;
  if (line->count > table->front &&
      vl_moment_precedes(moment, ((const vl_moment *)line->items)[line->count - 1])) {
    return vl_queue_push(world, &table->early, moment);
  }
  if (line->count == line->capacity && !vl_timetable_make_room(world, table)) {
    return false;
  }
  ((vl_moment *)line->items)[line->count++] = moment;
  return true;
}

/* The earliest, or NULL. */
static inline const vl_moment *vl_timetable_first(const vl_timetable *table) {
  const vl_moment *early = vl_queue_first(&table->early);
  if (table->front == table->line.count) {
    return early;
  }
  const vl_moment *front = (const vl_moment *)table->line.items + table->front;
  return early != NULL && vl_moment_precedes(*early, *front) ? early : front;
}

/* Removes the earliest, which must exist. */
static inline vl_moment vl_timetable_pop(vl_timetable *table) {
  const vl_moment *first = vl_timetable_first(table);
  if (first == vl_queue_first(&table->early)) {
    return vl_queue_pop(&table->early);
  }
  table->front++;
  return *first;
}

void vl_timetable_clear(vl_timetable *table);
void vl_timetable_free(vl_world *world, vl_timetable *table);

#endif
