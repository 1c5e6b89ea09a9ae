"""Runs a server in a network namespace of its own, which only a relay from one loopback port leads into."""

import fcntl
import shutil
import socket
import struct
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.servers.common import Unavailable, run

UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


@contextmanager
def isolated(command, port, log):
    """Gives the process, and the loopback port that leads to `port` inside."""
    if not shutil.which("unshare"):
        raise Unavailable("The server must be kept in a Linux network namespace, and there is no `unshare` on the PATH")
    run([*UNSHARE, "true"], "Making a network namespace")
    # A socket stays in the namespace where it was made, so the relay accepts outside and connects inside.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        outer_port, descriptor = listener.getsockname()[1], listener.fileno()
        process = subprocess.Popen(
            [*UNSHARE, sys.executable, "-m", __name__, str(descriptor), str(port), *command],
            cwd=Path(__file__).parents[2],
            pass_fds=[descriptor],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
        )
    with process:
        yield process, outer_port


def relay(listener, port):
    """Passes each connection on to a loopback port, until the listener is shut down."""
    with suppress(OSError):
        while True:
            in_background(join, listener.accept()[0], port)


def join(client, port):
    with client, suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
        in_background(pump, client, server)
        pump(server, client)


def pump(source, sink):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def inside(descriptor, port, *command):
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    server = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop_with_parent():
        # The pipe closes however the parent ends, so no server is left behind.
        sys.stdin.buffer.raw.read(1)
        server.kill()

    in_background(relay, socket.socket(fileno=int(descriptor)), int(port))
    in_background(stop_with_parent)
    server.wait()


if __name__ == "__main__":
    inside(*sys.argv[1:])
