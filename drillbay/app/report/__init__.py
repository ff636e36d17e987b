"""What a report takes from the display: its words, and pictures of mistakes."""
