"""What the running table offers to the page. tablehand_web/services.py lists it."""
