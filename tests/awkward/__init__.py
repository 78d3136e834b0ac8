"""Generated organisations as they really are, and an oracle that judges answers about them."""
