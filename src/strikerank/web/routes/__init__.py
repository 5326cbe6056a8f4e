"""What answers each address. `views` shapes what the templates show."""
