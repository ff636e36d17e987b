"""A fictional turboshaft engine on its stand. `python -m assets.turboshaft` writes its files.

Metres, with y up. The gas flows along +x, and the fuel system is on the +z side.
"""
