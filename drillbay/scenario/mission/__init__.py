"""The machine that runs a mission: phases, tasks, flags, critical rules and their score."""
