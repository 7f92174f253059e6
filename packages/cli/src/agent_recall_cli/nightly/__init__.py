"""What surrounds a dream and needs the system or the network: its nightly job and its summary."""
