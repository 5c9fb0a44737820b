"""A contactless card on vpcd, pcscd's virtual reader. It lies there until this program ends.

    python virtual_card.py PORT UID [FUMBLES]

It fails that many requests for its UID first, as a card at the edge of the field does. With the UID
`none` it is a card that has none, such as a bank card in a slot.
"""

import socket
import sys

ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")  # an NTAG's, by PC/SC part 3
SEND_ATR, GET_UID = b"\x04", bytes.fromhex("FFCA000000")

port, uid, *more = sys.argv[1:]
fumbles = int(more[0]) if more else 0
with socket.create_connection(("127.0.0.1", int(port))) as reader:
    while size := reader.recv(2, socket.MSG_WAITALL):
        reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        request = reader.recv(int.from_bytes(size), socket.MSG_WAITALL)
        if request == SEND_ATR:
            answer = ATR
        elif len(request) == 1:  # the power is switched, which needs no answer
            continue
        elif request != GET_UID or uid == "none":
            answer = b"\x6e\x00"
        elif (fumbles := fumbles - 1) >= 0:
            answer = b"\x63\x00"
        else:
            answer = bytes.fromhex(uid.replace(":", "")) + b"\x90\x00"
        reader.sendall(len(answer).to_bytes(2) + answer)
        print(request.hex(), flush=True)
