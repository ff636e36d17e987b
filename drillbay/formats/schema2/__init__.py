"""Reads a schema-2 pack: a mission of phases, in a world that has the vocabulary of schema 1."""
