"""How any order is judged. It knows no rule."""
