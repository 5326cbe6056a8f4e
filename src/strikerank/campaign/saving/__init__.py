"""Where campaigns are kept, and how they are written."""
