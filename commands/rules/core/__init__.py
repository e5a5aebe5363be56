"""Rules C1 to C11, which every campaign shares."""
