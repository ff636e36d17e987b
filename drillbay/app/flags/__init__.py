"""The command line's flags. Nothing here imports anything heavy."""
