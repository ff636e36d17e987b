"""The data that entities carry, with units, and the players' input."""
