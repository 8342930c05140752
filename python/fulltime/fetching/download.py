"""Keeping local copies of remote files: conditionally, whole, and only if they are what was asked for."""

import hashlib
import json
import time
import uuid
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import HTTPError, ReadTimeoutError

TIMEOUT_SECONDS = 20.0
TRANSFER_SECONDS = 300.0
RETRIES = 3
BACKOFF_SECONDS = 1.0
LARGEST_BYTES = 64 * 2**20


class DownloadError(Exception):
    """One file could not be had. Its earlier copy, if any, is untouched."""


class NotPublishedError(DownloadError):
    """The site answered, but not with that file."""


class UnreachableError(DownloadError):
    """The site did not answer, so asking for more files is pointless."""


def new_session() -> requests.Session:
    retry = Retry(
        RETRIES,
        backoff_factor=BACKOFF_SECONDS,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        raise_on_status=False,
        retry_after_max=60,
    )
    session = requests.Session()
    session.headers["User-Agent"] = f"fulltime/{version('fulltime')}"
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def download(session: requests.Session, url: str, path: Path, check: Callable[[Path], None]) -> None:
    """Bring `path` up to date. `check` raises if a fresh download must not replace it."""
    receipt = path.with_name(f".{path.name.lstrip('.')}.json")
    conditions = _conditions(receipt, url, path)
    try:
        with session.get(url, headers=conditions, timeout=TIMEOUT_SECONDS, stream=True) as response:
            if response.status_code == 304 and conditions:
                return
            content = _content(response)
    except (requests.ConnectionError, requests.Timeout, ReadTimeoutError) as error:
        raise UnreachableError(f"no answer from {url}. Check the connection, or try later") from error
    except requests.exceptions.InvalidURL as error:
        raise UnreachableError(f"{url} is not a valid address. Check --base-url") from error
    except (requests.RequestException, HTTPError) as error:
        raise DownloadError(f"the download of {url} broke off ({type(error).__name__})") from error
    write_whole(path, content, check)
    sent = {"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}
    conditions = {
        ours: response.headers[theirs] for ours, theirs in sent.items() if theirs in response.headers
    }
    write_whole(receipt, json.dumps({_identity(url, content): conditions}).encode())


def write_whole(path: Path, content: bytes, check: Callable[[Path], None] | None = None) -> None:
    """Replace `path` in one step, so that no reader and no crash sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if check:
            check(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _conditions(receipt: Path, url: str, path: Path) -> dict[str, str]:
    """Headers that ask for a newer version only, provided that our copy is still the one received."""
    try:
        return json.loads(receipt.read_bytes()).get(_identity(url, path.read_bytes()), {})
    except (FileNotFoundError, ValueError):
        return {}


def _identity(url: str, content: bytes) -> str:
    return hashlib.sha256(url.encode() + b"\0" + content).hexdigest()


def _content(response: requests.Response) -> bytes:
    if response.status_code != 200:
        # For a missing file the site may offer similar names, with status 300.
        kind = NotPublishedError if response.status_code in (300, 404, 410) else DownloadError
        is_down = response.status_code == 429 or response.status_code >= 500
        raise (UnreachableError if is_down else kind)(f"the site answered HTTP {response.status_code}")
    content, deadline = bytearray(), time.monotonic() + TRANSFER_SECONDS
    while chunk := response.raw.read1(2**16, decode_content=True):
        content += chunk
        if len(content) > LARGEST_BYTES:
            raise DownloadError(f"it is larger than the limit of {LARGEST_BYTES // 2**20} MB")
        if time.monotonic() > deadline:
            raise UnreachableError(f"the download took more than {TRANSFER_SECONDS:.0f} s")
    return bytes(content)
