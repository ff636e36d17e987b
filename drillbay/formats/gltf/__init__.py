"""Reads glTF 2.0. trimesh drops clips, skins and morphs, and misreads sparse accessors."""
