"""Seeded positions, and the comparison of Prolog with the reference on them."""
