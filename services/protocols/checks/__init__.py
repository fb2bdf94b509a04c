"""What code checks of the rules."""
