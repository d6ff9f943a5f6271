#ifndef TESTS_STAND_IN_LOG_H
#define TESTS_STAND_IN_LOG_H

enum {
    ANDROID_LOG_ERROR = 6
};

int __android_log_write(int priority, const char *tag, const char *text);

#endif
