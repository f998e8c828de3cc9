"""A trained model: what it holds, and how its folder is stored."""
