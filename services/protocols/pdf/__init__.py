"""Reading a PDF: its text, page numbers, drawing and pictures. Knows nothing of schedules."""
