"""The machine: its pins, memory, watchdog, power and network."""
