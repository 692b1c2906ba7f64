"""Real servers, sites and browsers for the tests."""
