"""Entities: names by model, and quantities by rule."""
