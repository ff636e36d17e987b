"""Writes the files into `assets/`, or into the folder that is named."""

import sys
from pathlib import Path

from .assembly import engine
from .glb import encoded
from .logos import maker_mark, school_mark


def write(folder: Path) -> None:
    (folder / "turboshaft.glb").write_bytes(encoded(engine(cut=False)))
    (folder / "turboshaft-cutaway.glb").write_bytes(encoded(engine(cut=True)))
    maker_mark().save(folder / "maker-mark.png", optimize=True)
    school_mark().save(folder / "school-mark.png", optimize=True)


if __name__ == "__main__":
    write(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent)
