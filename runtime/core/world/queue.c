#include "volley/queue.h"

#include <string.h>

static bool precedes(vl_moment a, vl_moment b) {
  /* With no branch: in a heap the answer is a toss of a coin. */
  return (a.time < b.time) | ((a.time == b.time) & (a.order < b.order));
}

static void rise(vl_moment *heap, uint32_t at, vl_moment moment) {
  while (at > 0 && precedes(moment, heap[(at - 1) / 2])) {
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

const vl_moment *vl_queue_first(const vl_queue *queue) {
  return queue->moments.count > 0 ? queue->moments.items : NULL;
}

vl_moment vl_queue_pop(vl_queue *queue) {
  vl_moment *heap = queue->moments.items;
  vl_moment first = heap[0];
  uint32_t count = --queue->moments.count;
  /* The hole sinks to the bottom, where the last moment most likely belongs. */
  uint32_t hole = 0;
  for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
    if (child + 1 < count) {
      child += precedes(heap[child + 1], heap[child]);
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

bool vl_timetable_push(vl_world *world, vl_timetable *table, vl_moment moment) {
  vl_array *line = &table->line;
  vl_moment *moments = line->items;
  if (line->count > table->front && precedes(moment, moments[line->count - 1])) {
    return vl_queue_push(world, &table->early, moment);
  }
  if (table->front > line->count / 2) {
    line->count -= table->front;
    memmove(moments, moments + table->front, line->count * sizeof moment);
    table->front = 0;
  }
  vl_moment *last = vl_array_push(world, line, sizeof moment);
  if (last != NULL) {
    *last = moment;
  }
  return last != NULL;
}

const vl_moment *vl_timetable_first(const vl_timetable *table) {
  const vl_moment *early = vl_queue_first(&table->early);
  if (table->front == table->line.count) {
    return early;
  }
  const vl_moment *front = (const vl_moment *)table->line.items + table->front;
  return early != NULL && precedes(*early, *front) ? early : front;
}

vl_moment vl_timetable_pop(vl_timetable *table) {
  const vl_moment *first = vl_timetable_first(table);
  if (first == vl_queue_first(&table->early)) {
    return vl_queue_pop(&table->early);
  }
  table->front++;
  return *first;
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
