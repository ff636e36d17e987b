"""Bodies that tumble in free flight: the whole tick, with collision detection on."""
