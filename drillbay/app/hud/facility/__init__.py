"""What the trainee reads in a facility. `docs/display.md` describes it."""
