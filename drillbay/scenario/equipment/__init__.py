"""Equipment at work: its values, the rules and reactions between them, and its moving pieces."""
