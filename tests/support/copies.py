"""Set-up that many tests repeat is played once in each process. Later tests get a copy of the files that it left."""

import functools
from pathlib import Path


class Folder:
    """The files of the current folder, as they are now."""

    def __init__(self):
        self.files = [(path, path.read_bytes(), path.stat().st_mode) for path in Path().rglob("*") if path.is_file()]

    def restore(self):
        for path, data, mode in self.files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(mode)


def played_once(set_up):
    """For a seeded function of a GM and plain values. Unless the folder is empty, it is simply called."""
    kept = {}

    @functools.wraps(set_up)
    def play_or_copy(gm, *given, **named):
        if any(Path().iterdir()):
            return set_up(gm, *given, **named)
        key = repr((vars(gm), given, named))
        if key in kept:
            result, folder, attributes = kept[key]
            folder.restore()
            vars(gm).update(attributes)
        else:
            result = set_up(gm, *given, **named)
            kept[key] = result, Folder(), dict(vars(gm))
        return result

    return play_or_copy
