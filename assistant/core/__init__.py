"""Plain frozen data that every other part shares."""
