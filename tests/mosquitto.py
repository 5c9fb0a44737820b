"""A real Mosquitto (an MQTT broker) on loopback, and a client that records every message."""

import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
import threading

from paho.mqtt.client import CallbackAPIVersion, Client

from tests.ports import free_port
from tests.running import wait_for

USER, PASSWORD = "table", 'sésame "7"'


class Mosquitto:
    """A running broker. A restart loses everything, even retained messages."""

    def __init__(self, folder, may_use="#"):
        folder.mkdir()
        self.port = free_port()
        users, self._config = folder / "users", folder / "mosquitto.conf"
        subprocess.run(["mosquitto_passwd", "-c", "-b", users, USER, PASSWORD], check=True)
        (access := folder / "access").write_text(f"user {USER}\ntopic readwrite {may_use}\n")
        self._config.write_text(
            f"listener {self.port} 127.0.0.1\npassword_file {users}\nuser {getpass.getuser()}\n"
            f"acl_file {access}\n"
        )
        self.start()

    def settings(self, password=PASSWORD, scheme="mqtt", port=None):
        url = f"{scheme}://127.0.0.1:{port or self.port}"
        return f'[mqtt]\nurl = "{url}"\nuser = "{USER}"\npassword = {json.dumps(password)}\n'

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        self.process = subprocess.Popen([program, "-c", self._config], stderr=subprocess.DEVNULL)
        wait_for(self._listens)

    def close(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Listener:
    def __init__(self, broker):
        self.messages, subscribed = [], threading.Event()
        client = self._client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        client.username_pw_set(USER, PASSWORD)
        client.on_message = lambda _, __, message: self.messages.append(message)
        client.on_subscribe = lambda *_: subscribed.set()
        client.connect("127.0.0.1", broker.port)
        client.subscribe("#", qos=1)
        client.loop_start()
        assert subscribed.wait(20)

    def texts(self, topic):
        return [one.payload.decode() for one in self.messages if one.topic == topic]

    def newest(self, topic):
        return next(reversed(self.texts(topic)), None)

    def retained(self):
        return {one.topic: one.payload.decode() for one in self.messages if one.retain}

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
