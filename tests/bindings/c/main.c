#include <string.h>

#include "support.h"

int main(int argc, char** argv) {
  const char* const topic = argc == 2 ? argv[1] : "";
  if (strcmp(topic, "layouts") == 0) test_layouts();
  if (strcmp(topic, "misuse") == 0) test_misuse();
  if (strcmp(topic, "operations") == 0) test_operations();
  if (strcmp(topic, "options") == 0) test_options();
  return finish();
}
