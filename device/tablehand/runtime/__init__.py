"""The running table: one thread that applies, stores and publishes each command."""
