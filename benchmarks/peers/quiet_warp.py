"""Warp, set up for the peers. It keeps its compiled kernels in the user's cache folder."""

import warp as wp

__all__ = ["wp"]

wp.config.log_level = wp.LOG_WARNING
wp.config.optimization_level = 3
wp.config.enable_backward = False  # No peer wants gradients, which would be compiled too.
