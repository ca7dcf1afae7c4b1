"""Evolution's part of each policy."""

from policies.evolution import fast  # noqa: F401 (it registers the twins)
