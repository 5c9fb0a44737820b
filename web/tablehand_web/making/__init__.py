"""What the maker's form holds, and trying its game out before it is saved."""
