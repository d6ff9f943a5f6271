#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void trn_error_set(terrain_error *error, terrain_result code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void trn_error_prefix(terrain_error *error, const char *format, ...)
{
    if (!error)
        return;
    char prefix[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);

    const size_t length = strlen(prefix);
    memmove(error->message + length, error->message, sizeof error->message - length);
    memcpy(error->message, prefix, length);
    error->message[sizeof error->message - 1] = '\0';
}

void trn_log(const terrain_logger *logger, const char *format, ...)
{
    if (!logger->write)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    logger->write(message, logger->user);
}
