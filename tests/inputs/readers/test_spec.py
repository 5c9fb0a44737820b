from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers import parse_spec
from tablehand.model.errors import TablehandError

BY_PATH = "/dev/serial/by-path/platform-3f980000.usb-usb-0:1.2:1.0-port0"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("rc522", {"kind": "rc522", "target": "0.0", "gone_after": 0.5, "settle": 0.5}),
        (" RC522:1.2?Gain=48 ", {"kind": "rc522", "target": "1.2", "own": {"gain": 48}}),
        (f"serial:{BY_PATH}", {"target": BY_PATH, "baud": 9600, "settle": 3}),
        ("serial:/a?baud=115200&gone_after=0.2", {"baud": 115200, "gone_after": 0.2}),
        ("pn532:/a", {"baud": 115200, "settle": 0.5}),
        ("rdm6300:/a?settle=0", {"baud": 9600, "settle": 0}),
        ("keyboard?order=forward", {"target": "", "order": "forward"}),
        ("auto?gain=48", {"kind": "auto", "own": {"gain": 48}}),
        ("none", {"kind": "none"}),
    ],
)
def test_specs(text, wanted):
    assert vars(parse_spec(text)).items() >= (wanted | {"text": text}).items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mfrc522", "did you mean rc522"),
        ("/dev/ttyUSB0", "did you mean serial:/dev/ttyUSB0"),
        ("acr122u", "did you mean pcsc"),
        ("PC/SC:0", "did you mean pcsc"),
        ("auto:/dev/ttyUSB0", "auto stands alone"),
        ("keyboard?usb=ffff", "like ffff:0035"),
        ("serial", "name its port"),
        ("rc522:a", "like rc522:0.1"),
        ("none:x", "stands alone"),
        ("none?baud=300", "takes none"),
        ("serial:/a?gone-after=1", "did you mean gone_after"),
        ("rc522?baud=9600", "rc522 has no option 'baud'"),
        ("serial:/a?baud=fast", "baud must be a number"),
        ("serial:/a?settle=nan", "settle must be seconds"),
        ("serial:/a?gone_after=-1", "gone_after must be seconds"),
        ("rc522?gain=50", "18, 23, 33, 38, 43, 48"),
        ("serial:/a\0", "one line"),
        ("serial:/" + "a" * 1000, "at most 1000"),
    ],
)
def test_a_wrong_spec_names_its_fix(text, message):
    with pytest.raises(TablehandError, match=message):
        parse_spec(text)


@given(
    st.sampled_from(["", "rc522:", "serial:/a?", "serial:/a?baud=", "pn532:/a?settle="]), st.text()
)
@pytest.mark.slow
def test_any_text_is_a_spec_or_is_refused(start, rest):
    with suppress(TablehandError):
        assert 0 <= parse_spec(start + rest).settle <= 60
