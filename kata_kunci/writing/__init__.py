"""Results out: the output formats, and files that appear whole or not at all."""
