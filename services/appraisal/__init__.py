"""Critical appraisal of any biomedical paper: its PICO, its claims, and the evidence against them."""
