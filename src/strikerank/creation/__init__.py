"""Making characters. A build says what the player chose, and everything else is worked out from it afresh."""
