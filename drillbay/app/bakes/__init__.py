"""The parts of baking, showing and exporting a bake that need the frame loop or the renderer."""
