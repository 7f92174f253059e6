"""What this part registers."""
