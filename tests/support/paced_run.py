"""`python -m drillbay`, tapped at pyopenxr's raw functions: `THIS FD WITHHELD ARGUMENT...`.

- Each frame's time goes out through the socket FD, and the frame waits for a byte back, so that a
  test moves the hands in step.
- No frame seems to take longer than LONGEST_FRAME. A busy machine would otherwise stall the run,
  and a hand that moves during a stall slips on what it holds.
- Profiles whose path matches WITHHELD are not suggested, since Monado would always pick Index.
- Each vibration that the runtime accepts is written to standard error, since it shows none.
"""

import ctypes
import re
import runpy
import socket
import struct
import sys

import xr

LONGEST_FRAME = 100_000_000  # ns


class Tap:
    def __init__(self, test: socket.socket, withheld: str) -> None:
        self._test, self._withheld = test, withheld
        self._last, self._hidden = None, 0
        self._real = dict(vars(xr.raw_functions))
        for name in (name for name in dir(self) if name.startswith("xr")):
            setattr(xr.raw_functions, name, getattr(self, name))

    def xrWaitFrame(self, session, info, state):
        result = self._real["xrWaitFrame"](session, info, state)
        if result == xr.Result.SUCCESS:
            time = state.predicted_display_time
            self._hidden += max(time - (self._last or time) - LONGEST_FRAME, 0)
            self._last, state.predicted_display_time = time, time - self._hidden
            self._test.sendall(struct.pack("d", state.predicted_display_time * 1e-9))
            self._test.recv(1)
        return result

    def xrLocateViews(self, session, info, *answers):
        return self._real["xrLocateViews"](session, self._on_time(info), *answers)

    def xrLocateSpace(self, space, base, time, answer):
        return self._real["xrLocateSpace"](space, base, time + self._hidden, answer)

    def xrEndFrame(self, session, info):
        return self._real["xrEndFrame"](session, self._on_time(info))

    def xrSuggestInteractionProfileBindings(self, instance, info):
        if re.search(self._withheld, xr.path_to_string(instance, info.interaction_profile)):
            return xr.Result.SUCCESS
        return self._real["xrSuggestInteractionProfileBindings"](instance, info)

    def xrApplyHapticFeedback(self, session, info, feedback):
        result = self._real["xrApplyHapticFeedback"](session, info, feedback)
        if result == xr.Result.SUCCESS:
            amplitude = ctypes.cast(feedback, ctypes.POINTER(xr.HapticVibration))[0].amplitude
            print(f"vibration {amplitude:.1f}", file=sys.stderr, flush=True)
        return result

    def _on_time(self, info):
        twin = type(info).from_buffer_copy(info)
        twin.display_time += self._hidden
        return twin


if __name__ == "__main__":
    Tap(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
    del sys.argv[1:3]
    runpy.run_module("drillbay", run_name="__main__", alter_sys=True)
