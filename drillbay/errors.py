"""Failures that a user can mend. Each one carries the command line's exit code."""


class DrillbayError(Exception):
    """Its message names the place, the cause and the mend, and is shown with no traceback."""

    exit_code = 2


class UnusableError(DrillbayError):
    """A file or an argument cannot be used."""


class DeviceError(DrillbayError):
    """A device or a runtime is missing, lost or refusing."""

    exit_code = 3
