"""Which steps exist, and which rows are ready for them."""
