"""Facility files: layouts, and the scenarios that are set in them."""
