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
  /* A copy of the samples, since a reload may free the world's while they play. NULL when idle. */
  Mix_Chunk *chunk;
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

/* Opening it again only counts, and each success needs its close. SDL_GetError has the cause. */
bool vl_mixer_open(int buffered_frames);
void vl_mixer_close(void);

#endif
