"""Numba functions over plain arrays. They allocate nothing and never call back."""
