"""What the analysis made of finished rounds."""
