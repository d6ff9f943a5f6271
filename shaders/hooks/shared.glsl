/* A game's declarations for all of its hooks go here. */
