"""A quick look at the OpenXR runtime and its headset."""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass

from drillbay.devices.headset import advice, background


@dataclass(frozen=True)
class HeadsetReport:
    runtime: str | None = None
    headset: str | None = None
    problem: str | None = None
    """With `mend`, set whenever `headset` is not."""
    mend: str | None = None


def probe() -> HeadsetReport:
    """Opens no window, never raises, and gives up on a runtime that hangs."""
    try:
        import drillbay.devices.headset.runtime  # noqa: F401
    except Exception as error:  # PyOpenGL and pyopenxr fail to import in many ways
        return _failed(advice.import_failure(error))
    reports = [_failed(advice.no_answer())]
    wait([background.in_background(lambda: _look(reports.append))], background.ANSWER_SECONDS)
    return reports[-1]


def _look(tell: Callable[[HeadsetReport], None]) -> None:
    """Tells what it finds before it closes the runtime, which can hang."""
    import xr

    from drillbay.devices.headset.runtime import Runtime, explain

    runtime = None
    try:
        runtime = Runtime()
        if not runtime.find_headset():
            raise advice.no_headset(runtime.name)
        tell(HeadsetReport(runtime.name, runtime.headset))
    except (xr.XrException, advice.HeadsetError) as error:
        failure = error if isinstance(error, advice.HeadsetError) else explain(error)
        tell(_failed(failure, runtime.name if runtime else None))
    finally:
        if runtime is not None:
            runtime.close()


def _failed(error: advice.HeadsetError, runtime: str | None = None) -> HeadsetReport:
    return HeadsetReport(runtime, None, error.problem, error.mend)
