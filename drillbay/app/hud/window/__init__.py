"""A mission's one window, with its toasts and its debrief."""
