"""Round-up: flip cards for cattle, and pen them before they stampede."""
