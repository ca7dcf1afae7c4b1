"""Results, and the tables, plots and pages that show them."""
