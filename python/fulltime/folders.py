"""Putting a site into a folder that may also hold the user's own files."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fulltime.errors import UserError

# For each file that a report wrote, the digests of what it wrote there.
MANIFEST = ".fulltime-report.json"
Manifest = dict[str, list[str]]


def replace_files(
    folder: Path, files: Iterable[tuple[str, str]], manifest: str = MANIFEST, option: str = "--out"
) -> None:
    """Write these (path, text) pairs, and remove what an earlier report wrote and this one does not.

    The folder is not touched until every page is ready. A file that no report wrote is never replaced
    or removed, and neither is one that was edited since.
    """
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _read_manifest(folder / manifest)
    with TemporaryDirectory(prefix=".fulltime-", dir=folder) as temporary:
        stage = Path(temporary)
        written = {name: [_write(stage / name, text)] for name, text in files}
        ours = {name for name, digests in earlier.items() if _digest(folder, name) in digests}
        for name in sorted(written.keys() - ours):
            if (folder / name).exists() and _digest(folder, name) not in written[name]:
                raise UserError(
                    f"{folder / name} was not written by this command, or has been edited since. "
                    f"Move it away, or choose another {option}."
                )
        # Claiming both versions first lets the next run recognise whatever an interrupted one leaves.
        both = {name: earlier.get(name, []) + written.get(name, []) for name in ours | written.keys()}
        _write_manifest(folder / manifest, stage, both)
        for name in written:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).replace(folder / name)
        for name in ours - written.keys():
            (folder / name).unlink()
            with suppress(OSError):
                (folder / name).parent.rmdir()
        _write_manifest(folder / manifest, stage, written)


def _write(path: Path, text: str) -> str:
    content = text.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return _hash(content)


def _digest(folder: Path, name: str) -> str | None:
    path = folder / name
    if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
        return None

    return _hash(path.read_bytes())


def _hash(content: bytes) -> str:
    # Git on Windows checks text out with CRLF, which is no edit of the user's.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _read_manifest(path: Path) -> Manifest:
    if not path.exists():
        return {}
    try:
        return {name: list(digests) for name, digests in json.loads(path.read_bytes()).items()}
    except ValueError, TypeError, AttributeError:
        raise UserError(f"{path} is damaged. Write the report to an empty folder.") from None


def _write_manifest(path: Path, stage: Path, manifest: Manifest) -> None:
    _write(stage / MANIFEST, json.dumps(manifest, indent=0, sort_keys=True))
    (stage / MANIFEST).replace(path)
