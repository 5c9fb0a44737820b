"""What the running table offers to the page."""
