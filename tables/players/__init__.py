"""Who plays: guests, registered players and staff, and the site policy that governs them."""
