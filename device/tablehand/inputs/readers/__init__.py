"""Card readers: a spec such as `serial:/dev/ttyUSB0` goes in, and taps come out."""

from tablehand.inputs.readers.driver import ReaderError, ReaderSpec
from tablehand.inputs.readers.drivers import parse_spec
from tablehand.inputs.readers.reader import Reader, probe
from tablehand.inputs.readers.reader_set import ReaderSet

__all__ = ["Reader", "ReaderError", "ReaderSet", "ReaderSpec", "parse_spec", "probe"]
