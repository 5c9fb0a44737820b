"""Which sticker is which card."""
