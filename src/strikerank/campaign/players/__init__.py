"""The players' side of a campaign: their seats, what they are asked, and what they may know."""
