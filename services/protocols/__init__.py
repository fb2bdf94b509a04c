"""From a protocol PDF to monitoring rules."""
