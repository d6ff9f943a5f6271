/* What the NDK's headers expect of Android's <sys/cdefs.h>. musl has no such file. */
#define __BEGIN_DECLS
#define __END_DECLS
#define __INTRODUCED_IN(level)
#define __DEPRECATED_IN(level)
#define __RENAME_IF_FILE_OFFSET64(name)
#define off64_t off_t
