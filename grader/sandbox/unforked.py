"""A child for systems without `fork`: a new interpreter that connects back to the grader."""

import os
import socket
from contextlib import suppress

from grader.common.processes import exit_with_parent
from grader.sandbox import child
from grader.sandbox.wire import NUMBER


def main(port: int) -> None:
    token = os.read(0, 16)
    connection = socket.create_connection(("127.0.0.1", port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(token + NUMBER.pack(os.getpid()))
    exit_with_parent(lambda: os.read(0, 1))  # It returns when the grader's end closes.
    with suppress(ConnectionError):
        child.serve(child.prepare(), connection)
    os._exit(0)
