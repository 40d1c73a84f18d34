/* One description of each entry serves to measure, write and read it. */
#include "replay/entry.h"

#include <stdlib.h>
#include <string.h>

enum {
  key_words = 27,
  input_words = key_words + 11,
};

_Static_assert(sizeof(vl_input) == sizeof(uint32_t[input_words]) &&
                   offsetof(vl_input, mouse) == sizeof(uint32_t[key_words]),
               "replays number the words of the input: new ones go last, in a new version");

typedef struct codec {
  const uint8_t *in; /* NULL unless reading */
  uint8_t *out;      /* NULL unless writing */
  size_t size;       /* of `in` */
  size_t at;
  bool is_malformed;
} codec;

static uint64_t code_integer(codec *c, uint64_t value, unsigned size) {
  if (c->in != NULL && size > c->size - c->at) {
    c->is_malformed = true;
    return 0;
  }
  uint64_t found = 0;
  for (unsigned i = 0; i < size; i++, c->at++) {
    if (c->in != NULL) {
      found |= (uint64_t)c->in[c->at] << (8 * i);
    } else if (c->out != NULL) {
      c->out[c->at] = (uint8_t)(value >> (8 * i));
    }
  }
  return c->in != NULL ? found : value;
}

static void code_number(codec *c, double *number) {
  uint64_t bits = 0;
  memcpy(&bits, number, sizeof bits);
  bits = code_integer(c, bits, sizeof bits);
  memcpy(number, &bits, sizeof bits);
}

static void code_bytes(codec *c, vl_bytes *bytes) {
  bytes->size = code_integer(c, bytes->size, 4);
  if (c->in != NULL && (bytes->size >= c->size - c->at || c->in[c->at + bytes->size] != 0)) {
    c->is_malformed = true;
    *bytes = (vl_bytes){"", 0};
    return;
  }
  if (c->in != NULL) {
    bytes->bytes = (const char *)c->in + c->at;
  } else if (c->out != NULL && bytes->size > 0) {
    memcpy(c->out + c->at, bytes->bytes, bytes->size);
  }
  c->at += bytes->size;
  code_integer(c, 0, 1);
}

static void code_name(codec *c, char *name) {
  vl_bytes bytes = {name, strlen(name)};
  code_bytes(c, &bytes);
  c->is_malformed |= bytes.size >= VL_TWEAK_NAME_SIZE;
  if (!c->is_malformed) {
    memmove(name, bytes.bytes, bytes.size + 1);
  }
}

static void code_header(codec *c, vl_header *header) {
  header->hash_edition = code_integer(c, header->hash_edition, 4);
  header->seed = code_integer(c, header->seed, 8);
  code_number(c, &header->tick_rate);
  code_bytes(c, &header->release);
  code_bytes(c, &header->script);
  code_bytes(c, &header->args);
  c->is_malformed |= !(header->tick_rate >= 1 && header->tick_rate <= 10000);
}

static void code_tweak(codec *c, vl_tweak *tweak) {
  code_name(c, tweak->type);
  tweak->name = code_integer(c, tweak->name, 8);
  tweak->rank = code_integer(c, tweak->rank, 4);
  code_name(c, tweak->path);
  for (int i = 0; i < VL_TWEAK_NUMBERS; i++) {
    code_number(c, &tweak->before[i]);
    code_number(c, &tweak->after[i]);
  }
}

static void write_input(codec *c, const vl_input *input, const vl_input *last) {
  uint32_t words[2][input_words];
  memcpy(words[0], last, sizeof *last);
  memcpy(words[1], input, sizeof *input);
  for (unsigned i = 0; i < input_words; i++) {
    if (words[0][i] != words[1][i]) {
      code_integer(c, i, 1);
      code_integer(c, words[1][i], 4);
    }
  }
}

static void read_input(codec *c, vl_input *input, const vl_input *last) {
  static const uint32_t exponent = 0x7f800000;
  *input = *last;
  while (c->at < c->size && !c->is_malformed) {
    size_t i = code_integer(c, 0, 1);
    uint32_t word = code_integer(c, 0, 4);
    c->is_malformed |= i >= input_words || (i >= key_words && (word & exponent) == exponent);
    if (!c->is_malformed) {
      memcpy((char *)input + i * sizeof word, &word, sizeof word);
    }
  }
}

static void code_tick(codec *c, vl_entry *entry, const vl_input *last) {
  if ((entry->tick.outcome & VL_TICK_HASHED) != 0) {
    entry->tick.hash = code_integer(c, entry->tick.hash, 4);
  }
  if (c->in != NULL) {
    read_input(c, &entry->tick.input, last);
  } else {
    write_input(c, &entry->tick.input, last);
  }
}

static void code_entry(codec *c, vl_entry *entry, const vl_input *last) {
  static const uint32_t end_mark = 0x2e444e45; /* "END." */
  unsigned outcome = entry->kind == VL_ENTRY_TICK ? entry->tick.outcome : 0;
  unsigned tag = code_integer(c, entry->kind + outcome, 1);
  entry->kind = tag / VL_ENTRY_TICK == 1 ? VL_ENTRY_TICK : tag;
  switch (entry->kind) {
  case VL_ENTRY_HEADER:
    code_header(c, &entry->header);
    break;
  case VL_ENTRY_FILE:
  case VL_ENTRY_TEXT:
    code_bytes(c, &entry->file.path);
    entry->file.hash = code_integer(c, entry->file.hash, 8);
    if (entry->kind == VL_ENTRY_TEXT) {
      code_bytes(c, &entry->file.text);
    }
    break;
  case VL_ENTRY_START:
    break;
  case VL_ENTRY_RELOAD:
    code_bytes(c, &entry->saved);
    break;
  case VL_ENTRY_TWEAK:
    code_tweak(c, &entry->tweak);
    break;
  case VL_ENTRY_END:
    entry->chain = code_integer(c, entry->chain, 4);
    c->is_malformed |= code_integer(c, end_mark, 4) != end_mark;
    break;
  case VL_ENTRY_TICK:
    entry->tick.outcome = tag - VL_ENTRY_TICK;
    code_tick(c, entry, last);
    break;
  default:
    c->is_malformed = true;
  }
}

size_t vl_entry_encode(const vl_entry *entry, const vl_input *last, uint8_t *body) {
  codec c = {.out = body};
  vl_entry copy = *entry;
  code_entry(&c, &copy, last);
  return c.at;
}

bool vl_entry_decode(vl_entry *entry, const vl_input *last, const uint8_t *body, size_t size) {
  codec c = {.in = body, .size = size};
  memset(entry, 0, sizeof *entry);
  code_entry(&c, entry, last);
  return !c.is_malformed && c.at == size;
}

vl_bytes vl_list_join(const char *const *texts) {
  size_t size = 0;
  for (size_t i = 0; texts != NULL && texts[i] != NULL; i++) {
    size += strlen(texts[i]) + 1;
  }
  char *list = calloc(size + 1, 1);
  for (size_t i = 0, at = 0; list != NULL && at < size; at += strlen(texts[i++]) + 1) {
    memcpy(list + at, texts[i], strlen(texts[i]) + 1);
  }
  return (vl_bytes){list, list != NULL ? size : 0};
}

const char **vl_list_split(vl_bytes list) {
  const char **texts = calloc(list.size + 1, sizeof *texts);
  for (size_t i = 0, at = 0; texts != NULL && at < list.size; at += strlen(texts[i++]) + 1) {
    texts[i] = list.bytes + at;
  }
  return texts;
}
