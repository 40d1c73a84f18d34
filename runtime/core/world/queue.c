#include "volley/queue.h"

#include <string.h>

static void rise(vl_moment *heap, uint32_t at, vl_moment moment) {
  while (at > 0 && vl_moment_precedes(moment, heap[(at - 1) / 2])) {
    heap[at] = heap[(at - 1) / 2];
    at = (at - 1) / 2;
  }
  heap[at] = moment;
}

bool vl_queue_push(vl_world *world, vl_queue *queue, vl_moment moment) {
  if (vl_array_push(world, &queue->moments, sizeof moment) == NULL) {
    return false;
  }
  rise(queue->moments.items, queue->moments.count - 1, moment);
  return true;
}

vl_moment vl_queue_pop(vl_queue *queue) {
  vl_moment *heap = queue->moments.items;
  vl_moment first = heap[0];
  uint32_t count = --queue->moments.count;
  /* The hole sinks to the bottom, where the last moment most likely belongs. */
  uint32_t hole = 0;
  for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
    if (child + 1 < count) {
      child += vl_moment_precedes(heap[child + 1], heap[child]);
    }
    heap[hole] = heap[child];
    hole = child;
  }
  rise(heap, hole, heap[count]);
  return first;
}

void vl_queue_filter(vl_queue *queue, bool (*keep)(const void *user, vl_moment), const void *user) {
  vl_moment *heap = queue->moments.items;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < queue->moments.count; i++) {
    if (keep(user, heap[i])) {
      rise(heap, kept++, heap[i]);
    }
  }
  queue->moments.count = kept;
}

void vl_queue_free(vl_world *world, vl_queue *queue) {
  vl_array_free(world, &queue->moments, sizeof(vl_moment));
}

bool vl_timetable_make_room(vl_world *world, vl_timetable *table) {
  vl_array *line = &table->line;
  if (table->front <= line->count / 2) {
    return vl_array_reserve(world, line, (size_t)line->count + 1, sizeof(vl_moment));
  }
  line->count -= table->front;
  memmove(line->items, (vl_moment *)line->items + table->front, line->count * sizeof(vl_moment));
  table->front = 0;
  return true;
}

void vl_timetable_clear(vl_timetable *table) {
  table->line.count = 0;
  table->front = 0;
  table->early.moments.count = 0;
}

void vl_timetable_free(vl_world *world, vl_timetable *table) {
  vl_array_free(world, &table->line, sizeof(vl_moment));
  vl_queue_free(world, &table->early);
  table->front = 0;
}
