"""Times frames as they are played, for `bench` and the overlay. `docs/bench.md` has the terms."""
