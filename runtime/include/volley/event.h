/* The core calls no game code. Systems queue events, and the host reads them in time order. */
#ifndef VOLLEY_EVENT_H
#define VOLLEY_EVENT_H

#include "volley/object.h"

#define VL_MAX_EVENTS 4000000

/* Kinds are told apart by address. */
struct vl_event_kind {
  const char *name;         /* of the callback, such as "on_hit" */
  const vl_option *payload; /* NULL if it has none */
};

typedef struct vl_event {
  const vl_event_kind *kind;
  double time;    /* exact, in seconds; it may lie inside the tick */
  vl_id listener; /* the object whose callback this is */
  /* An object, such as a shot's handle, without which the event is void; or the zero id. */
  vl_id subject;
  bool ends_subject;   /* the subject is destroyed once the event has been read */
  const void *payload; /* as the kind describes; valid until the next event is read or queued */
} vl_event;

/* Copies the event and its payload. One with no kind is never read, but still ends its subject.
 * Queued after the systems have run, as by another event's callback, it is read in the next tick.
 */
bool vl_queue_event(vl_world *world, const vl_event *event);

/* The next event by time, then by order of queueing; false after the last. Events whose listener
 * or subject has died are skipped. What one tick leaves unread, the next drops. */
bool vl_next_event(vl_world *world, vl_event *event);

/* For a `release` hook: whether the object is dying because an event that ends it was read. */
bool vl_event_ends(const vl_world *world, vl_id subject);

#endif
