/* Plays what a world asks for, through SDL2_mixer. With no audio device it does nothing. */
#ifndef VOLLEY_VIEW_SPEAKER_H
#define VOLLEY_VIEW_SPEAKER_H

#include <SDL_mixer.h>

#include "volley/sound.h"

enum {
  VL_VOICES = 48,
  VL_FRAMES_A_SECOND = 44100,
  VL_BYTES_A_FRAME = 4
};

typedef struct vl_voice {
  vl_noted_play noted;
  uint64_t fingerprint;
  Uint8 *samples;   /* a copy, since a reload may free the world's while they play */
  Mix_Chunk *chunk; /* NULL when idle */
} vl_voice;

/* All zeros is ready. It opens the device when a world first has a sound. */
typedef struct vl_speaker {
  bool has_tried;
  bool is_open;
  uint64_t heard; /* the latest play that it has seen */
  uint64_t tick;  /* when that was */
  vl_voice voices[VL_VOICES];
} vl_speaker;

void vl_speaker_update(vl_speaker *speaker, const vl_world *world, vl_pose listener);
void vl_speaker_close(vl_speaker *speaker);

/* The mixer decodes only while it is open. If no speaker has opened it, this opens it on no device
 * and leaves it so, since closing is slow. False on failure, and SDL_GetError says why. */
bool vl_mixer_ready(void);

#endif
