"""What every request passes through: the server, the access checks and shared responses."""
