"""xAPI 1.0.3: an attempt as statements, and their delivery to a learning record store."""
