#include "volley/event.h"

#include <string.h>

#include "world/internal.h"

/* Followed by its payload. */
typedef struct stored_event {
  vl_event event;
  uint32_t word_count; /* with the payload */
  bool was_read;
} stored_event;

static stored_event *stored_at(const vl_events *events, uint64_t word) {
  return (stored_event *)((uint64_t *)events->words.items + word);
}

static bool add_unread(vl_world *world, double time, uint32_t word) {
  return vl_queue_push(world, &world->events.unread, (vl_moment){time, word, word});
}

static bool reserve_unread(vl_world *world) {
  return vl_array_reserve(world, &world->events.unread.moments, world->events.late_count + 1,
                          sizeof(vl_moment));
}

bool vl_queue_event(vl_world *world, const vl_event *event) {
  vl_events *events = &world->events;
  if (events->unread.moments.count + events->late_count >= VL_MAX_EVENTS) {
    return vl_fail(world, "a tick holds at most %d events", VL_MAX_EVENTS);
  }
  bool has_payload = event->kind != NULL && event->kind->payload != NULL;
  size_t payload_size = has_payload ? vl_value_size(event->kind->payload) : 0;
  size_t word_count = (sizeof(stored_event) + payload_size + 7) / 8;
  uint32_t at = events->words.count;
  if (!vl_array_reserve(world, &events->words, at + word_count, sizeof(uint64_t)) ||
      !(events->is_late ? reserve_unread(world) : add_unread(world, event->time, at))) {
    return false;
  }
  events->words.count += (uint32_t)word_count;
  events->late_count += events->is_late;
  stored_event *stored = stored_at(events, at);
  *stored = (stored_event){*event, (uint32_t)word_count, false};
  if (has_payload) {
    memcpy(stored + 1, event->payload, payload_size);
  }
  return true;
}

static bool is_heard(const vl_world *world, const vl_event *event) {
  bool subject_lives = !vl_id_is_set(event->subject) || vl_alive(world, event->subject);
  return event->kind != NULL && subject_lives && vl_alive(world, event->listener);
}

static void end_last_subject(vl_world *world) {
  vl_destroy(world, world->events.subject_to_end);
  world->events.subject_to_end = vl_no_id();
}

bool vl_event_ends(const vl_world *world, vl_id subject) {
  return vl_id_equal(world->events.subject_to_end, subject);
}

bool vl_next_event(vl_world *world, vl_event *event) {
  vl_events *events = &world->events;
  for (end_last_subject(world); vl_queue_first(&events->unread) != NULL; end_last_subject(world)) {
    stored_event *stored = stored_at(events, vl_queue_pop(&events->unread).item);
    stored->was_read = true;
    *event = stored->event;
    event->payload = stored + 1;
    events->subject_to_end = event->ends_subject ? event->subject : vl_no_id();
    if (is_heard(world, event)) {
      return true;
    }
  }
  return false;
}

static void end_unread_subjects(vl_world *world) {
  vl_events *events = &world->events;
  for (uint32_t at = 0; at < events->late_from; at += stored_at(events, at)->word_count) {
    const stored_event *stored = stored_at(events, at);
    if (!stored->was_read && stored->event.ends_subject) {
      events->subject_to_end = stored->event.subject;
      end_last_subject(world);
    }
  }
}

void vl_events_drop_stale(vl_world *world) {
  vl_events *events = &world->events;
  end_last_subject(world);
  if (vl_queue_first(&events->unread) != NULL) {
    end_unread_subjects(world);
  }
  events->words.count -= events->late_from;
  if (events->words.count > 0) {
    memmove(events->words.items, stored_at(events, events->late_from),
            events->words.count * sizeof(uint64_t));
  }
  events->late_from = 0;
  events->late_count = 0;
  events->is_late = false;
  events->unread.moments.count = 0;
  for (uint32_t at = 0; at < events->words.count; at += stored_at(events, at)->word_count) {
    if (!stored_at(events, at)->was_read) {
      /* Room was made as it was queued. */
      (void)add_unread(world, stored_at(events, at)->event.time, at);
    }
  }
}

void vl_events_free(vl_world *world) {
  vl_array_free(world, &world->events.words, sizeof(uint64_t));
  vl_queue_free(world, &world->events.unread);
}
