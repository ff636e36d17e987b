"""Kernels that prepare a picture. They read the world, and nothing that they work out is state."""
