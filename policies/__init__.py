"""Everything that chooses moves."""

from policies import fast  # noqa: F401 (it registers the twins)
