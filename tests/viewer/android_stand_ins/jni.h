/* This folder declares the little that the Android example needs and Debian's headers lack. */
#ifndef TESTS_STAND_IN_JNI_H
#define TESTS_STAND_IN_JNI_H

typedef const struct JNIInvokeInterface *JavaVM;
typedef const struct JNINativeInterface *JNIEnv;
typedef void *jobject;

#endif
