/* A priority queue of moments: a binary heap. All zeros is empty. */
#ifndef VOLLEY_QUEUE_H
#define VOLLEY_QUEUE_H

#include "volley/memory.h"

typedef struct vl_moment {
  double time;
  uint64_t order; /* breaks ties */
  uint64_t item;
} vl_moment;

typedef struct vl_queue {
  vl_array moments;
} vl_queue;

bool vl_queue_push(vl_world *world, vl_queue *queue, vl_moment moment);
/* The earliest, or NULL. */
const vl_moment *vl_queue_first(const vl_queue *queue);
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

bool vl_timetable_push(vl_world *world, vl_timetable *table, vl_moment moment);
/* The earliest, or NULL. */
const vl_moment *vl_timetable_first(const vl_timetable *table);
/* Removes the earliest, which must exist. */
vl_moment vl_timetable_pop(vl_timetable *table);
void vl_timetable_clear(vl_timetable *table);
void vl_timetable_free(vl_world *world, vl_timetable *table);

#endif
