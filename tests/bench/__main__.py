import sys
from importlib import import_module

from rig.image import HOW, find_image

from .report import missed

PARTS = (
    "pico",
    "library",
    "cache",
    "panels",
    "pc",
    "solver",
    "texture",
    "reading",
    "paper",
    "viewer",
    "simulator",
)

chosen = sys.argv[1:] or list(PARTS)
if not set(chosen) <= set(PARTS):
    sys.exit(f"choose from: {', '.join(PARTS)}")
if {"pico", "library", "panels", "solver"} & set(chosen) and not find_image():
    sys.exit(HOW)
for name in chosen:
    part = import_module(f".{name}", __package__)
    print(part.__doc__)
    part.run()
sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
