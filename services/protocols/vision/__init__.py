"""Reading pages as pictures: scans, and cells that geometry doubts."""
