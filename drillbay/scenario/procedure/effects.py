"""Does what is asked of the `audio` and `narrator` pseudo-objects."""

from drillbay.formats.equipment.installation import AUDIO, NARRATIVE, Setting
from drillbay.formats.facility.procedure import PLAY
from drillbay.scenario.log import Log
from drillbay.scenario.procedure.progress import ProcedureProgress


class Effects:
    def __init__(self, log: Log) -> None:
        self._log = log

    @property
    def _progress(self) -> ProcedureProgress:
        progress = self._log.progress
        assert isinstance(progress, ProcedureProgress)
        return progress

    def obey(self, setting: Setting) -> None:
        if setting.address == NARRATIVE:
            self._log.write("narrated", narrative=int(setting.value))
        elif setting.address.unit == AUDIO:
            (self.play if setting.value == PLAY else self.stop)(setting.address.key)

    def play(self, key: str) -> None:
        """A loop that is playing carries on, and a one-shot starts again."""
        progress = self._progress
        if not (key in progress.sounds and progress.procedure.sounds[key].loops):
            self._log.write("soundStarted", sound=key)

    def stop(self, key: str) -> None:
        if key in self._progress.sounds:
            self._log.write("soundStopped", sound=key)

    def stop_loops(self) -> None:
        sounds = self._progress.procedure.sounds
        for key in [key for key in self._progress.sounds if sounds[key].loops]:
            self.stop(key)

    def dismiss(self) -> None:
        if (told := self._progress.narrative) and told.stop == "dismissable":
            self._log.write("narrationEnded")

    def leave_step(self) -> None:
        """What the step's last act had the narrator say belongs to the next step."""
        progress = self._progress
        told = progress.narrative
        if told and told.stop == "until_next_step" and progress.narrated < self._log.now:
            self._log.write("narrationEnded")
