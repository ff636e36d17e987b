"""A replay that its viewer steers: pause, scrub, speed, and the jump to a step or a mistake."""
