"""Scripts and styles are sent compressed, to keep the first load small."""

import gzip

from flask import Response, request

_COMPRESSED = ("text/css", "text/javascript", "application/javascript")


def compressed(response: Response) -> Response:
    if response.mimetype in _COMPRESSED and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), mtime=0))
            response.content_encoding = "gzip"
    return response
