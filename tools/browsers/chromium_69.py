"""Shows a page in Chromium 69, which PyQt 5.12 contains. It runs in its own virtual environment.

Each line of input is a command, and each line of output is a result, both in JSON.
"""

import base64
import json
import sys

from PyQt5.QtCore import QBuffer, QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication

app = QApplication(["chromium-69", "--no-sandbox", "--disable-gpu", "--no-proxy-server"])
view = QWebEngineView()
view.resize(1280, 720)
view.show()


def answer(result=None):
    print(json.dumps(result), flush=True)


def run_command():
    command, argument = json.loads(sys.stdin.readline() or '["quit", null]')
    if command == "open":
        answer(view.load(QUrl(argument)))
    elif command == "run":
        view.page().runJavaScript(argument, answer)
    elif command == "picture":
        view.grab().save(picture := QBuffer(), "PNG")
        answer(base64.b64encode(bytes(picture.data())).decode())
    else:
        app.quit()


commands = QSocketNotifier(0, QSocketNotifier.Read)
commands.activated.connect(run_command)
app.exec()
