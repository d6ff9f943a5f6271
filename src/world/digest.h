/* A 64-bit hash of a sequence of numbers, equal on every machine. It is not cryptographic. */
#ifndef TRN_WORLD_DIGEST_H
#define TRN_WORLD_DIGEST_H

#include <stdint.h>
#include <string.h>

static inline uint64_t trn_digest(uint64_t digest, uint64_t value)
{
    uint64_t mixed = (digest ^ value) + 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

/* Both zeros count as one. */
static inline uint64_t trn_digest_number(uint64_t digest, double value)
{
    uint64_t bits = 0;
    if (value != 0.0)
        memcpy(&bits, &value, sizeof bits);
    return trn_digest(digest, bits);
}

static inline uint64_t trn_digest_text(uint64_t digest, const char *text)
{
    for (; *text; text++)
        digest = trn_digest(digest, (unsigned char)*text);
    return trn_digest(digest, 0);
}

#endif
