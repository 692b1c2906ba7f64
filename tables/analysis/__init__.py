"""What finished rounds add up to: verdicts on the play, and a night's standings and awards."""
