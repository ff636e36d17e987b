"""`drillbay run --watch`: plays a pack again each time that its author saves it."""
