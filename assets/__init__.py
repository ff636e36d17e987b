"""The built-in models and pictures, and the scripts that make them."""
