#include <terrain/common.h>

#define QUOTE(number) #number
#define VERSION(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *terrain_version(void)
{
    return VERSION(TERRAIN_VERSION_MAJOR, TERRAIN_VERSION_MINOR, TERRAIN_VERSION_PATCH);
}
