"""A TCP relay on loopback. It can delay answers, or silence a stream as a sleeping phone does."""

import select
import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, port, delay=0.0):
        self._target, self._delay = port, delay
        self.posts = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._streams, self._frozen = set(), set()
        self._closed = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def freeze_streams(self):
        assert self._streams
        self._frozen |= self._streams

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._pass, args=(near,), daemon=True).start()

    def _pass(self, near):
        posting = False  # only answers to posts, and events, are delayed
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self._target)) as far:
            while not self._closed.is_set():
                for source in select.select([near, far], [], [], 0.2)[0]:
                    if not (data := source.recv(65536)):
                        return
                    if data.startswith(b"GET /api/events"):
                        self._streams.add(near)
                    if data.startswith(b"POST "):
                        self.posts.append(data.split()[1].decode())
                        posting = True
                    if source is far and (posting or near in self._streams):
                        time.sleep(self._delay)
                        posting = False
                    if near not in self._frozen:
                        (far if source is near else near).sendall(data)
