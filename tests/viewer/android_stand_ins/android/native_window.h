#ifndef TESTS_STAND_IN_NATIVE_WINDOW_H
#define TESTS_STAND_IN_NATIVE_WINDOW_H

#include <stdint.h>

typedef struct ANativeWindow ANativeWindow;
typedef struct ARect ARect;

int32_t ANativeWindow_getHeight(ANativeWindow *window);

#endif
