"""Imports our own modules from the bytecode that Python has cached for them, with less searching.

A hook loads up to 200 small modules, and finding them the general way is a tenth of its time. Whatever is
unusual, such as missing or outdated bytecode, is left to Python.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec  # `importlib` only re-exports these, and is slow to import.
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader
from collections.abc import Sequence
from types import CodeType


def speed_up() -> None:
    if not (sys.flags.optimize or sys.pycache_prefix):  # With these, the bytecode lies elsewhere.
        sys.meta_path.insert(0, _Finder())


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, code: CodeType) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        return self._code


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith("agent_recall_")):
            return None
        stem = name.rpartition(".")[2]
        package = f"{path[0]}{os.sep}{stem}"
        if not os.access(package, os.F_OK):
            return _spec(name, path[0], stem)
        if spec := _spec(name, package, "__init__"):
            spec.submodule_search_locations = [package]
        return spec


def _spec(name: str, folder: str, stem: str) -> ModuleSpec | None:
    source = f"{folder}{os.sep}{stem}.py"
    cached = f"{folder}{os.sep}__pycache__{os.sep}{stem}.{sys.implementation.cache_tag}.pyc"
    try:
        header = _header_for(os.stat(source))
        with open(cached, "rb", buffering=0) as file:
            data = file.read()
    except OSError:
        return None
    if not data.startswith(header):
        return None
    code = marshal.loads(data[len(header) :])
    if code.co_filename != source:  # The installation has moved.
        return None
    spec = ModuleSpec(name, _Loader(name, source, code), origin=source)
    spec.has_location, spec.cached = True, cached
    return spec


def _header_for(source: os.stat_result) -> bytes:
    """That of bytecode which is current, as PEP 552 lays it out."""
    modified = int(source.st_mtime) & 0xFFFFFFFF
    return MAGIC_NUMBER + bytes(4) + modified.to_bytes(4, "little") + source.st_size.to_bytes(4, "little")
