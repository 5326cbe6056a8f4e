"""What hurts, tires and mends a body."""
