"""Drawing the scoreboard, and streaming it to each screen."""
