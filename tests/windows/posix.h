/* Goes in front of each unit test that is built for Windows, and stands in for the POSIX calls that
 * tests make. A test that needs one which Windows has no match for is skipped. */
#ifndef TESTS_WINDOWS_POSIX_H
#define TESTS_WINDOWS_POSIX_H

#include <direct.h>
#include <ftw.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define mkdir(path, mode) _mkdir(path)
#define mkdtemp(pattern) (_mktemp(pattern) && _mkdir(pattern) == 0)

/* Windows cannot remove the current folder, and MinGW cannot list a file with a very long path. So
 * something may be left behind, which fails no test. */
#define nftw(...) (_chdir(".."), nftw(__VA_ARGS__), 0)

/* These two name their files with quotes and line breaks, which Windows forbids. */
void cmocka_set_skip_filter(const char *pattern);
__attribute__((constructor)) static void skip_forbidden_names(void)
{
    cmocka_set_skip_filter("odd_*_come_back_or_are_refused");
}

#define fork() (skip(), -1)
#define symlink(target, path) (skip(), -1)
#define system(command) (skip(), -1)

/* These come only after one of those, and need but to compile. */
typedef int rlim_t, glob_t;
#define setrlimit(...) 0
#define waitpid(...) 0
#define glob(...) 0
#define setenv(...) 0
#define lstat stat
#define S_ISLNK(mode) 0
#define WEXITSTATUS(status) (status)
#define WTERMSIG(status) (status)
#define GLOB_NOMATCH 0
#define SIGXFSZ 0

#endif
