"""Runs pip with the system's packages out of its sight.

The table's environment can import the system's packages, because the pin libraries come from apt.
Plain pip would therefore skip any library that apt happens to have, such as cloud-init's Jinja,
and the table would stop once apt removed it.
"""

import runpy
import sys

sys.path = [path for path in sys.path if path.startswith(sys.prefix) or "-packages" not in path]
runpy.run_module("pip", run_name="__main__")
