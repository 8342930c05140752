"""A seeded synthetic data set of any size: fictional leagues, and forecasters of known skill."""
