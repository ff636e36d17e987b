"""Files in, typed descriptions out. All validation happens here."""
