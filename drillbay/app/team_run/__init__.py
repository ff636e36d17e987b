"""A team's run, as the host or as a guest: the lobby, the attempt and the talk."""
