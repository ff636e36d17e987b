"""One module for each command.

Its `execute` takes the parsed arguments and returns a `Reply`. What it puts on `teardown` is closed
after that reply has been printed.
"""
