#ifndef EXAMPLES_SUPPORT_CLOCK_H
#define EXAMPLES_SUPPORT_CLOCK_H

/* Seconds since some fixed moment. It never runs backward. */
double clock_seconds(void);

#endif
