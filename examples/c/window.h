/* The screen, the keyboard and a controller, through SDL2. */
#ifndef FIREFLY_WINDOW_H
#define FIREFLY_WINDOW_H

#include "rules.h"

/* Returns NULL, or why it could not. */
const char* window_open(void);
/* Draws the game and waits for the next frame. Returns 0 once the player leaves. */
int window_show(const Game* game);
/* The left stick and A, or the arrow keys and space. */
Pad window_pad(void);
void window_close(void);

#endif
