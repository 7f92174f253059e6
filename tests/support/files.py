"""Writes files for a test, and looks at what a program has left."""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def files_in(root):
    """What a store holds, apart from what is derived."""
    return {path: data for path, data in snapshot(root).items() if ".index" not in path.parts}


def holders(root, text):
    """The files that hold a text in any case, the index included."""
    return [path for path, data in snapshot(root).items() if text.lower().encode() in data.lower()]
