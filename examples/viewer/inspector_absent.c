/* Takes the inspector's place in a build without Dear ImGui. */
#include "inspector.h"

inspector *inspector_create(GLFWwindow *window, editor *edited)
{
    (void)window;
    viewer_say(edited->shown, "this build has no inspector; --help lists the keys");
    return NULL;
}

void inspector_destroy(inspector *self)
{
    (void)self;
}

inspector_claims inspector_update(inspector *self, bool hidden, double frame_seconds)
{
    (void)self;
    (void)hidden;
    (void)frame_seconds;
    return (inspector_claims){0};
}

void inspector_draw(inspector *self)
{
    (void)self;
}
