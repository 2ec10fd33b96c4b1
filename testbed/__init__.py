"""A throwaway desktop that tests and benchmarks share."""
