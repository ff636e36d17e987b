"""Schema 1: a bench, its equipment, and a list of steps with one goal each."""
