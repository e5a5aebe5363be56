"""The core has the rules that every campaign shares."""
