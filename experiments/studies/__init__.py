"""The studies. `experiments.catalog` finds each module or package here."""
