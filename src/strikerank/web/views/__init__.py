"""What pages show, as plain values. Templates get these and never the state itself."""
