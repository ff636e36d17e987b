"""Draws the world with moderngl. It reads the world and never writes it."""
