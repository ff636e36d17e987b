"""A film that wets the whole map spreads, creeps downhill, dries and runs off the edges."""
