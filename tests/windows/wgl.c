/* The game of tests/package/host, in a window on WGL. */
#include "game.h"

#include <stdio.h>
#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

/* WGL leaves the functions of OpenGL 1.1 to the DLL. */
static terrain_gl_function load(const char *name)
{
    const PROC function = wglGetProcAddress(name);
    return function ? (terrain_gl_function)function
                    : (terrain_gl_function)GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
}

int main(void)
{
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL |
                                                     PFD_DOUBLEBUFFER,
                                          .cColorBits = 24,
                                          .cDepthBits = 24};
    const int version[] = {WGL_CONTEXT_MAJOR_VERSION_ARB, 4, WGL_CONTEXT_MINOR_VERSION_ARB, 3, 0};
    HDC device = GetDC(CreateWindowA("STATIC", "game", WS_POPUP | WS_VISIBLE, 0, 0, GAME_SIZE,
                                     GAME_SIZE, NULL, NULL, NULL, NULL));
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);

    /* Only a current context can name the function that makes a modern one. */
    wglMakeCurrent(device, wglCreateContext(device));
    const PFNWGLCREATECONTEXTATTRIBSARBPROC create =
        (PFNWGLCREATECONTEXTATTRIBSARBPROC)load("wglCreateContextAttribsARB");
    HGLRC context = create ? create(device, NULL, version) : NULL;
    if (!context || !wglMakeCurrent(device, context)) {
        puts("WGL has no OpenGL 4.3 context");
        return 1;
    }
    return game_run(load);
}
