"""A backup's file: writing it whole, and finding out whether it is damaged."""
