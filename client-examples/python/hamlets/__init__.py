"""Hamlets, a small game with an engine of its own, and Rakip in one of its seats."""
