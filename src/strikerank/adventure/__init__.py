"""Running adventures. Nothing here knows any one of them."""
