/* A dispatch's jobs, one for each layer of work groups. */
#include "common/layout.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140, binding = TRN_BLOCK_WORK) uniform trn_job_block
{
    ivec4 trn_jobs[TRN_MAX_JOBS];
};

struct trn_job {
    ivec2 corner; /* a grid vertex */
    int level;
    int option; /* a chunk's cross products per normal; a shadow tile's bearing to the sun */
    bool keeps_heights; /* only the chunk's cover or normals are out of date */
    int target;         /* a chunk's slot; a shadow tile's cascade */
};

trn_job trn_own_job()
{
    ivec4 job = trn_jobs[gl_WorkGroupID.z];
    return trn_job(job.xy, job.z & 255, job.z >> 8 & 0xffff, job.z >= TRN_JOB_KEEPS_HEIGHTS, job.w);
}
