"""The rules' share in each of core's operations. `layer.py` is the way in."""
