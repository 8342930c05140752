"""Reading the score marts, and putting their figures into words. Every figure is computed in SQL."""
