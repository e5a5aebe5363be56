"""The folds that every campaign has."""
