"""What a team adds to the cards: the lobby, its members, their news and the instructor's keys."""
