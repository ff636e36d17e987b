"""A scenario in a facility: its branching steps, its sounds, its narrator and its ticket."""
