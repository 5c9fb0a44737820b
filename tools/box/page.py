"""The table as a phone sees it: through its public HTTP routes."""

import json
import time
from http.client import HTTPConnection, HTTPException


def wait_for(condition, what, seconds=120, pause=0.3):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain for {what}"
        time.sleep(pause)
    return result


class Page:
    def __init__(self, port):
        self.port, self.token, self.cookie = port, "", ""

    def request(self, path, body=None, timeout=90, host="tablehand.local"):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=timeout)
        try:
            headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
            headers |= {"Cookie": self.cookie, "Host": host}
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        assert response.status in (200, 303), f"{path} answered {response.status}: {text}"
        if (cookie := response.getheader("Set-Cookie", "")).startswith("tablehand="):
            self.cookie = cookie.partition(";")[0]
        return text

    def is_ready(self):
        try:
            self.request("/healthz", timeout=5)
        except (OSError, HTTPException, AssertionError):
            return False
        return True

    def state(self):
        return json.loads(self.request("/api/state"))

    def tap(self, card):
        return json.loads(self.request("/api/taps", json.dumps({"card": card})))

    def reader_works(self):
        return any(reader["ok"] for reader in self.state()["device"]["readers"])
