/* An OSMesa library that never gets as far as a context: it does what UNRULY says instead. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int asked(const char* deed) {
  const char* wish = getenv("UNRULY");
  return wish && strcmp(wish, deed) == 0;
}

void* OSMesaCreateContextExt(void) {
  puts("last words");
  volatile int* volatile nowhere = NULL;
  if (asked("crash")) *nowhere = 0;
  if (asked("exit")) exit(0);
  while (asked("hang")) sleep(1);
  while (asked("babble")) puts("and more words");
  return NULL;
}

void OSMesaDestroyContext(void) {}
int OSMesaMakeCurrent(void) { return 0; }
void* OSMesaGetProcAddress(void) { return NULL; }
