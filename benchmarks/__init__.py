"""Timed comparisons. They are run by hand, and are no part of the installed package."""
