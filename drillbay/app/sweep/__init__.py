"""`drillbay sweep`: a pack over a grid of values and seeds, into one table."""
