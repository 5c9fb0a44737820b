"""Higher or Lower: beat the card before yours to score."""
