"""Specifications: each generates test cases and scores the target's replies to them."""
