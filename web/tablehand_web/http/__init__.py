"""What every request passes through: the server, the guards and the common answers."""
