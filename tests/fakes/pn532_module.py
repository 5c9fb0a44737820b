"""A simulated PN532 reader on a SerialLine. It recognises each command by its exact bytes."""

import threading

ACK = bytes.fromhex("00 00 FF 00 FF 00")
WAKE = b"\x55\x55" + bytes(15)
SAM = bytes.fromhex("00 00 FF 05 FB D4 14 01 14 01 02 00")
FIRMWARE = bytes.fromhex("00 00 FF 02 FE D4 02 2A 00")
TWO_RETRIES = bytes.fromhex("00 00 FF 06 FA D4 32 05 FF 01 02 F3 00")
FIELD_OFF = bytes.fromhex("00 00 FF 04 FC D4 32 01 00 F9 00")
LIST_TWO = bytes.fromhex("00 00 FF 04 FC D4 4A 02 00 E0 00")
ANSWERS = {
    SAM: bytes.fromhex("00 00 FF 02 FE D5 15 16 00"),
    FIRMWARE: bytes.fromhex("00 00 FF 06 FA D5 03 32 01 06 07 E8 00"),
    FIELD_OFF: bytes.fromhex("00 00 FF 02 FE D5 33 F8 00"),
    TWO_RETRIES: bytes.fromhex("00 00 FF 02 FE D5 33 F8 00"),
}


def frame(data):
    return bytes([0, 0, 0xFF, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0])


def listing(*uids):
    """The bytes with which the chip reports one tag.

    A UID that starts with 08 is a phone's, and is followed by its ATS (answer to select).
    """
    data = bytes([0xD5, 0x4B, len(uids)])
    for number, text in enumerate(uids, start=1):
        uid = bytes.fromhex(text.replace(":", ""))
        sak, ats = (0x20, bytes.fromhex("05 78 80 70 02")) if uid[0] == 8 else (0, b"")
        data += bytes([number, 0x00, 0x44, sak, len(uid)]) + uid + ats
    return frame(data)


class Pn532Module:
    """The reader. A 7-byte tag misses every second poll, unless the field was off in between."""

    def __init__(self, line):
        self.cards, self.polls = (), 0
        self.mishaps = []  # each is applied to one coming answer to a poll
        self.lose_power()
        self._line, self._running = line, True
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def lose_power(self):
        self._awake = self._gives_up = False
        self._selected = ()

    def close(self):
        self._running = False
        self._thread.join()

    def _serve(self):
        heard = b""
        while self._running:
            heard += self._line.receive(0.02)
            if command := next((c for c in (*ANSWERS, LIST_TWO) if heard.endswith(c)), None):
                self._awake |= heard.endswith(WAKE + SAM)
                heard = b""
                if self._awake:
                    self._line.send(ACK + self._answer(command))

    def _answer(self, command):
        self._gives_up |= command == TWO_RETRIES
        if command == FIELD_OFF:
            self._selected = ()
        if command != LIST_TWO:
            return ANSWERS[command]
        self.polls += 1
        cards = [uid for uid in self.cards if uid not in self._selected]
        self._selected = [uid for uid in cards if uid.count(":") == 6]
        answer = listing(*cards) if cards or self._gives_up else b""
        return self.mishaps.pop()(answer) if self.mishaps else answer
