"""What the work is: the steps, and the checks, readers and exports that they use."""
