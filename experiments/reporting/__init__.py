"""Lays a report out as text, plots and pages. It knows no study."""
