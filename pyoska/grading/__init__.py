"""Checking other people's Oska programs."""
