// Parses a file and flattens its tree in one call, since each call from Go into C costs more than visiting a node.
#include "flatten.h"
#include "runtime.h"

#include <stdlib.h>
#include <string.h>

// While a thread parses, tree-sitter allocates from that thread's arena, which is dropped whole at the end.
// That is faster than malloc, and the tree need not be freed node by node.

enum { ALIGN = 16, HEADER = 8, SMALL_CLASSES = 64, CLASSES = SMALL_CLASSES + 40, CHUNK = 1 << 20 };

typedef struct chunk { struct chunk *previous; } chunk;

typedef struct {
  chunk *chunks;
  char *next, *end;
  void *free_blocks[CLASSES];
} arena;

static _Thread_local arena *current;

static size_t class_size(size_t class) {
  return class < SMALL_CLASSES ? (class + 1) * ALIGN : (size_t)SMALL_CLASSES * ALIGN << (class - SMALL_CLASSES + 1);
}

static size_t class_for(size_t size) {
  size += HEADER;
  if (size <= SMALL_CLASSES * ALIGN) return (size - 1) / ALIGN;
  size_t class = SMALL_CLASSES;
  while (class_size(class) < size) class++;
  return class;
}

static uint64_t *header_of(void *block) { return (uint64_t *)((char *)block - HEADER); }

static void *arena_malloc(size_t size) {
  arena *a = current;
  if (!a) return malloc(size);
  size_t class = class_for(size);
  void *block = a->free_blocks[class];
  if (block) {
    a->free_blocks[class] = *(void **)block;
    return block;
  }
  size_t needed = class_size(class);
  if ((size_t)(a->end - a->next) < needed) {
    size_t length = needed + ALIGN > CHUNK ? needed + ALIGN : CHUNK;
    chunk *fresh = malloc(length);
    if (!fresh) abort(); // tree-sitter cannot handle a failed allocation; the parent process reports the file
    fresh->previous = a->chunks;
    a->chunks = fresh;
    a->next = (char *)fresh + ALIGN - HEADER;
    a->end = (char *)fresh + length;
  }
  block = a->next + HEADER;
  a->next += needed;
  *header_of(block) = class;
  return block;
}

static void arena_free(void *block) {
  arena *a = current;
  if (!a) {
    free(block);
  } else if (block) {
    void **list = &a->free_blocks[*header_of(block)];
    *(void **)block = *list;
    *list = block;
  }
}

static void *arena_calloc(size_t count, size_t size) {
  return current ? memset(arena_malloc(count * size), 0, count * size) : calloc(count, size);
}

static void *arena_realloc(void *block, size_t size) {
  if (!current) return realloc(block, size);
  if (!block) return arena_malloc(size);
  size_t room = class_size(*header_of(block)) - HEADER;
  if (size <= room) return block;
  void *larger = memcpy(arena_malloc(size), block, room);
  arena_free(block);
  return larger;
}

void cbm_init(void) { ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free); }

// A loop, not recursion: a long expression would overflow the C stack.
static cbm_tree flatten(TSNode root, uint32_t max_depth) {
  uint32_t capacity = ts_node_descendant_count(root), count = 0, parent = 0, depth = 0;
  cbm_node *nodes = malloc(sizeof(cbm_node) * capacity);
  if (!nodes) return (cbm_tree){.status = CBM_NO_MEMORY};
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  for (;;) {
    if (count == capacity) {
      cbm_node *larger = realloc(nodes, sizeof(cbm_node) * (capacity *= 2));
      if (!larger) return (cbm_tree){nodes, 0, CBM_NO_MEMORY};
      nodes = larger;
    }
    TSNode node = ts_tree_cursor_current_node(&cursor);
    TSPoint start = ts_node_start_point(node), end = ts_node_end_point(node);
    // A node that ends with its line break does not reach into the next line.
    uint32_t end_row = end.column == 0 && end.row > start.row ? end.row - 1 : end.row;
    nodes[count++] = (cbm_node){ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor),
                                ts_node_start_byte(node), ts_node_end_byte(node), start.row, end_row, 1, parent};
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      parent = count - 1;
      if (++depth > max_depth) return (cbm_tree){nodes, 0, CBM_TOO_DEEP};
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (!ts_tree_cursor_goto_parent(&cursor)) return (cbm_tree){nodes, count, CBM_PARSED};
      nodes[parent].size = count - parent;
      parent = nodes[parent].parent;
      depth--;
    }
  }
}

cbm_tree cbm_parse(const void *language, const char *source, uint32_t length, uint64_t timeout_micros, uint32_t max_depth) {
  arena a = {0};
  current = &a;
  cbm_tree flat = {.status = CBM_BAD_GRAMMAR};
  void *parser = ts_parser_new();
  if (ts_parser_set_language(parser, language)) {
    ts_parser_set_timeout_micros(parser, timeout_micros);
    void *tree = ts_parser_parse_string(parser, NULL, source, length);
    flat = tree ? flatten(ts_tree_root_node(tree), max_depth) : (cbm_tree){.status = CBM_TIMED_OUT};
  }
  ts_parser_delete(parser); // a grammar's scanner holds memory from malloc
  current = NULL;
  while (a.chunks) {
    chunk *previous = a.chunks->previous;
    free(a.chunks);
    a.chunks = previous;
  }
  return flat;
}

uint32_t cbm_symbol_count(const void *language) { return ts_language_symbol_count(language); }
const char *cbm_symbol_name(const void *language, uint16_t symbol) { return ts_language_symbol_name(language, symbol); }
int cbm_symbol_is_named(const void *language, uint16_t symbol) { return ts_language_symbol_type(language, symbol) == 0; }
uint32_t cbm_field_count(const void *language) { return ts_language_field_count(language); }
const char *cbm_field_name(const void *language, uint16_t field) { return ts_language_field_name_for_id(language, field); }
