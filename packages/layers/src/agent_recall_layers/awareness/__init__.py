"""Insights that hold across projects, and the page that shows the strongest."""
