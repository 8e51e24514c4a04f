"""Checking and matching other people's Oska programs."""
