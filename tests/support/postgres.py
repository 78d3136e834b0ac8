"""A throwaway PostgreSQL server on a loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path


def find_programs():
    """The folder of initdb and pg_ctl, or None. Debian keeps them off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in debian), key=lambda folder: float(folder.parent.name), default=None)


class Postgres:
    """A context manager. Commits outlive `kill` either way; `durable` pays for fsync, as timings should."""

    def __init__(self, *, durable=False):
        self._programs = find_programs()
        self._durable = durable
        self._user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
        self._numbers = count(1)

    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="ask-github-postgres-"))
        self._data = self._folder / "data"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        try:
            if self._user:
                shutil.chown(self._folder, self._user)
            self._run(
                "initdb", "--username=postgres", "--auth=trust", "-E", "UTF8", "--no-locale", "--no-sync"
            )
            with (self._data / "postgresql.conf").open("a") as settings:
                settings.write(
                    f"listen_addresses = '127.0.0.1'\nport = {self.port}\nunix_socket_directories = ''\n"
                    f"fsync = {self._durable}\nmax_connections = 200\n"
                )
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()
        shutil.rmtree(self._folder)

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    def start(self):
        """Returns once it takes connections, on the same port as before."""
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log")

    def stop(self):
        """An orderly shutdown, which disconnects clients."""
        self._stop("fast")

    def kill(self):
        """A crash: every process quits at once, and the next start recovers from the write-ahead log."""
        self._stop("immediate")

    def new_database(self):
        """The URL of an empty database."""
        import psycopg

        server, name = f"postgresql://postgres@127.0.0.1:{self.port}", f"test_{next(self._numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _stop(self, mode):
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._data, *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True)
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(f"{program} failed:\n{done.stderr}{log.read_text() if log.exists() else ''}")
