"""What people type and paste, read alike whichever script or keyboard made it. No Django."""
