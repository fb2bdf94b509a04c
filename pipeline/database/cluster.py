"""The private PostgreSQL cluster under PIPELINE_HOME, used when there is no DATABASE_URL."""

import fcntl
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline.database.programs import find_programs
from services.errors import PipelineError

_CONFIGURATION = """
# Only a Unix socket in a private folder, so that no password is needed.
listen_addresses = ''
shared_buffers = 256MB
work_mem = 16MB
max_wal_size = 2GB
random_page_cost = 1.1
jit = off
timezone = 'UTC'
# A failed statement may hold document text.
log_min_error_statement = panic
log_error_verbosity = terse
"""


class Cluster:
    def __init__(self, home: Path) -> None:
        self.home = home.expanduser().absolute()
        self.folder = self.home / "postgres"
        self.data = self.folder / "data"
        self._socket_note = self.home / "socket"

    def url(self, database: str) -> str:
        """Starts the cluster if it is not running."""
        if not self.is_running():
            with self._locked():
                if not self.is_running():
                    self._start()
        return f"postgresql://pipeline@/{database}?host={self._socket_note.read_text()}"

    def is_running(self) -> bool:
        try:
            lines = (self.data / "postmaster.pid").read_text().splitlines()
            with socket.socket(socket.AF_UNIX) as probe:
                probe.connect(f"{lines[4]}/.s.PGSQL.5432")
            # A copied home holds the pid file of the cluster that it was copied from.
            return lines[7].strip() == "ready" and Path(lines[4]).name.startswith(self._socket_prefix)
        except (OSError, IndexError):
            return False

    def stop(self) -> bool:
        """Returns whether it was running."""
        if not self.is_running():
            return False
        with self._locked():
            self._run("pg_ctl", "stop", "--pgdata={}/data", "--mode=fast")
        return True

    def programs(self) -> Path:
        version = self.data / "PG_VERSION"
        return find_programs(int(version.read_text()), or_later=False) if version.exists() else find_programs()

    def _start(self) -> None:
        if not self.data.exists():
            self._create()
        options = f"--options=-k {self._socket_folder()} -p 5432"
        self._run("pg_ctl", "start", "--pgdata={}/data", "--log={}/log", "--timeout=300", options)

    def _create(self) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        _give_to_server(self.folder)
        # Built aside and renamed, so that an interrupted first start leaves nothing half made.
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        self._run("initdb", "--pgdata={}/draft", "--username=pipeline", "--auth=trust", "--encoding=UTF8", "--locale=C")
        with (draft / "postgresql.conf").open("a") as file:
            file.write(_CONFIGURATION)
        draft.rename(self.data)

    @property
    def _socket_prefix(self) -> str:
        return f"pipeline-{self.folder.stat().st_ino}-"

    def _socket_folder(self) -> Path:
        """Outside the home, as a socket's path may have only about 100 characters. A restart keeps it."""
        with suppress(OSError):
            folder = Path(self._socket_note.read_text())
            if folder.name.startswith(self._socket_prefix) and folder.lstat().st_uid == self.folder.stat().st_uid:
                return folder
        folder = Path(tempfile.mkdtemp(prefix=self._socket_prefix, dir="/tmp"))
        _give_to_server(folder)
        self._socket_note.write_text(str(folder))
        return folder

    def _run(self, program: str, *arguments: str) -> None:
        """`{}` in an argument stands for the cluster's folder."""
        account, descriptor = _server_account(), os.open(self.folder, os.O_RDONLY)
        # The server's account may not be allowed through the folders above; an open descriptor leads past them.
        through_descriptor = account is not None and Path("/proc/self/fd").exists()
        folder = f"/proc/self/fd/{descriptor}" if through_descriptor else str(self.folder)
        try:
            done = subprocess.run(
                [self.programs() / program, *(argument.replace("{}", folder) for argument in arguments)],
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
                pass_fds=[descriptor],
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                start_new_session=True,
            )
        finally:
            os.close(descriptor)
        if done.returncode:
            raise PipelineError(f"PostgreSQL's {program} failed: {done.stderr.strip()}\nSee {self.folder / 'log'}.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self.home / "lock").open("w") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                yield
        except OSError as error:
            raise PipelineError(f"Cannot keep a database in {self.home}: {error}. Set PIPELINE_HOME.") from error


def _server_account() -> pwd.struct_passwd | None:
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")


def _give_to_server(folder: Path) -> None:
    if account := _server_account():
        os.chown(folder, account.pw_uid, account.pw_gid)
