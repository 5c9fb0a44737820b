"""The network between a table and an MQTT broker on loopback. It can break at one end only."""

import select
import socket
import threading
from contextlib import suppress

_VERSION_5 = b"\0\4MQTT\5"  # as it stands in a CONNECT packet


class BrokerLink:
    """Passes bytes between a table and a broker.

    With `to_version_5`, it acts as an old broker: it gives that reply to MQTT 5, and hangs up.
    """

    def __init__(self, port, to_version_5=None):
        self._target, self._to_version_5 = port, to_version_5
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.table_ends, self.broker_ends = [], []
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        for end in (self._listener, *self.table_ends, *self.broker_ends):
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._target))
                self.table_ends.append(near)
                self.broker_ends.append(far)
                threading.Thread(target=self._pass, args=(near, far), daemon=True).start()

    def _pass(self, near, far):
        """Copies bytes one way. The broker is never told that the table's end has closed."""
        with suppress(OSError, ValueError), near:
            while source := select.select([near, far], [], [])[0][0]:
                if not (data := source.recv(65536)):
                    return
                if self._to_version_5 is not None and _VERSION_5 in data:
                    near.sendall(self._to_version_5)
                    return
                (far if source is near else near).sendall(data)
