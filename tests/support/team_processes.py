"""`drillbay host` and `drillbay join` as processes, whose output goes to files."""

import os
import subprocess
from contextlib import ExitStack

from drillbay.team.invite import Invite
from tests.support.command_line import COMMAND, Ran
from tests.support.team_table import wait_until


class Process:
    def __init__(self, stem, words, environment):
        self._out, self._err = stem.with_suffix(".out"), stem.with_suffix(".err")
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.popen = subprocess.Popen(
                [*COMMAND, *map(str, words)], stdout=out, stderr=err, env=os.environ | environment
            )

    @property
    def err(self):
        return self._err.read_text("utf-8", errors="replace")

    def wait_for(self, condition):
        """With no limit of its own, since kernels may have to compile."""
        while not condition():
            assert self.popen.poll() is None or condition(), self.err
            try:
                self.popen.wait(0.05)
            except subprocess.TimeoutExpired:
                continue

    def says(self, words):
        self.wait_for(lambda: words in self.err)

    def result(self):
        code = self.popen.wait()
        assert "Traceback" not in self.err, self.err
        return Ran(code, self._out.read_text("utf-8"), self.err)

    def kill(self):
        self.popen.kill()
        wait_until(lambda: self.popen.poll() is not None)


class Processes(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self._count = folder, 0
        self.invite_file, self.record = folder / "invite.txt", folder / "team.attempt"

    def start(self, *words, **environment):
        self._count += 1
        process = Process(self.folder / f"{words[0]}-{self._count}", words, environment)
        self.callback(process.kill)
        return process

    def host(self, pack, players, *options):
        files = "--invite-file", self.invite_file, "--record", self.record
        return self.start("host", pack, "--players", players, *files, *_QUIET, *options)

    def join(self, *options, invite=None, **environment):
        return self.start("join", invite or self.invite_file, *_QUIET, *options, **environment)

    def invite(self, host):
        host.wait_for(self.invite_file.exists)
        return Invite.parse(self.invite_file.read_text())


_QUIET = "--headless", "--json"
