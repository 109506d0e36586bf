"""A process that imports the heavy libraries once, and forks a copy of itself for each local job.

Importing torch, transformers and pandas anew for every job took most of a rerun. The server is
only a shortcut: a job that cannot reach it starts as usual. Run as a file, this module is the
server or a job's client, so it imports nothing of Rhizoflow's.
"""

import atexit
import gc
import json
import os
import runpy
import shlex
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

FOLDER_VARIABLE = "RHIZOFLOW_JOB_SERVER"  # of a server that outlives one run, as the tests have
_LIGHT, _HEAVY = "light", "heavy"  # sockets: with only the light modules, and with all
_READY = "ready"  # a file that says that the heavy ones are imported
_STREAMS = [0, 1, 2]
_COMMAND = [sys.executable, "-P", __file__]


def start(light: Iterable[str], heavy: Iterable[str]) -> str:
    """The folder of a new server, which ends with this process."""
    folder = tempfile.TemporaryDirectory(prefix="rhizoflow-")  # no other user can enter it
    command = [*_COMMAND, "serve", folder.name, " ".join(light), " ".join(heavy)]
    unheard = subprocess.DEVNULL  # a job that starts as usual will report a broken import
    server = subprocess.Popen(command, stdin=unheard, stdout=unheard, stderr=unheard)
    atexit.register(folder.cleanup)
    atexit.register(server.terminate)
    return folder.name


def shell_prefix(light: Iterable[str], heavy: Iterable[str]) -> str:
    """Snakemake puts it before each job's `python SCRIPT`."""
    folder = os.environ.get(FOLDER_VARIABLE) or start(light, heavy)
    return f"set -euo pipefail; {shlex.join([*_COMMAND, 'submit', folder])} "


def _submit(folder: Path, command: list[str]) -> NoReturn:
    """While the server is still importing, only a job that needs torch gains by waiting for it."""
    program, script = command[0], command[-1]
    if program == sys.executable:
        takes_heavy = (folder / _READY).exists() or script.endswith(".fill.py")
        connection = socket.socket(socket.AF_UNIX)
        with suppress(OSError):
            connection.connect(str(folder / (_HEAVY if takes_heavy else _LIGHT)))
            socket.send_fds(connection, [b"\n"], _STREAMS)
            if connection.recv(1):
                signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the job itself
                job = [script, str(Path.cwd()), dict(os.environ)]
                connection.sendall(json.dumps(job).encode() + b"\n")
                status = connection.recv(1)
                sys.exit(status[0] if status else "The job was killed, perhaps for lack of memory.")
    os.execvp(program, command)


class _Job(socketserver.StreamRequestHandler):
    """It takes on its client's streams, folder and environment, and ends if the client does."""

    def handle(self) -> None:
        from threadpoolctl import threadpool_limits

        _, streams, _, _ = socket.recv_fds(self.request, 1, len(_STREAMS))
        for theirs, own in zip(streams, _STREAMS, strict=True):
            os.dup2(theirs, own)
        self.wfile.write(b"\n")
        script, folder, environment = json.loads(self.rfile.readline())
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        tempfile.tempdir = None  # so that TMPDIR is read again
        threadpool_limits(int(environment["OMP_NUM_THREADS"]))  # Snakemake's grant
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._end_with_client, daemon=True).start()
        self.wfile.write(bytes([_run(script)]))

    def _end_with_client(self) -> None:
        self.request.recv(1)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _run(script: str) -> int:
    """Its exit status."""
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as stop:
        return int(stop.code or 0)
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
    return 0


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    max_children = request_queue_size = 1024  # Snakemake decides how many run at once
    block_on_close = False
    timeout = 1  # second between looks at whether the parent has ended

    def serve_while_child_of(self, parent: int) -> None:
        while os.getppid() == parent:
            self.handle_request()
            self.collect_children()


def _import(modules: str) -> None:
    gc.disable()  # scanning the libraries' objects costs time, and unshares their memory
    for module in modules.split():
        import_module(module)
    gc.freeze()
    gc.enable()


def _serve(folder: Path, light: str, heavy: str) -> None:
    """A copy of it serves the first jobs while it imports the heavy modules."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent, own = os.getppid(), os.getpid()
    early, server = (_Server(str(folder / name), _Job) for name in (_LIGHT, _HEAVY))
    _import(light)
    if os.fork() == 0:
        server.server_close()
        early.serve_while_child_of(own)
        return
    early.server_close()
    _import(heavy)
    (folder / _READY).touch()
    server.serve_while_child_of(parent)
    shutil.rmtree(folder)  # the parent was killed, and so could not


if __name__ == "__main__":
    role, place, *arguments = sys.argv[1:]
    if role == "serve":
        _serve(Path(place), *arguments)
    else:
        _submit(Path(place), arguments)
