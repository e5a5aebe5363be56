"""Holds the folds that every campaign has."""
