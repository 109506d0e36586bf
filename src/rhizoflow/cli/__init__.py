"""The `rhizoflow` command."""
