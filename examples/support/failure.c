#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_describe(terrain_error *error, terrain_result code, const char *format, ...)
{
    if (!error)
        return;
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
