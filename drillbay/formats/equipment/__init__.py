"""Equipment as data: its types, the units that a pack places, and how they react."""
