"""Keeping local copies of remote files: conditionally, whole, and only if they are what was asked for."""

import threading
import time
import uuid
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import requests
from cachecontrol import CacheControlAdapter
from cachecontrol.caches import FileCache
from cachecontrol.heuristics import ExpiresAfter
from urllib3 import Retry
from urllib3.exceptions import HTTPError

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
    """The site did not answer, or refused, so it is asked for nothing more."""


def new_session(cache: Path) -> requests.Session:
    """It keeps every answer in `cache`, and asks the site each time whether that has changed."""
    retry = Retry(
        RETRIES,
        backoff_factor=BACKOFF_SECONDS,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        raise_on_status=False,
        retry_after_max=60,
    )
    session = requests.Session()
    session.headers["User-Agent"] = f"fulltime/{version('fulltime')}"
    session.headers["Cache-Control"] = "max-age=0"
    adapter = CacheControlAdapter(FileCache(cache), heuristic=ExpiresAfter(days=365), max_retries=retry)
    for scheme in ("http://", "https://"):
        session.mount(scheme, adapter)
    return session


def download(session: requests.Session, url: str, path: Path, check: Callable[[Path], None]) -> None:
    """Bring `path` up to date. `check` raises if a fresh download must not replace it."""
    try:
        with session.get(url, timeout=TIMEOUT_SECONDS, stream=True) as response:
            content = _content(response)
    except (requests.ConnectionError, requests.Timeout) as error:
        raise UnreachableError(f"no answer from {url}. Check the connection, or try later") from error
    except requests.exceptions.InvalidURL as error:
        raise UnreachableError(f"{url} is not a valid address. Check --base-url") from error
    except (requests.RequestException, HTTPError) as error:
        raise DownloadError(f"the download of {url} broke off ({type(error).__name__})") from error
    if not path.is_file() or path.read_bytes() != content:
        write_whole(path, content, check)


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


def _content(response: requests.Response) -> bytes:
    if response.status_code in (401, 403, 451):
        raise UnreachableError(f"the site refused the request (HTTP {response.status_code})")
    if response.status_code != 200:
        # For a missing file the site may offer similar names, with status 300.
        kind = NotPublishedError if response.status_code in (300, 404, 410) else DownloadError
        is_down = response.status_code == 429 or response.status_code >= 500
        raise (UnreachableError if is_down else kind)(f"the site answered HTTP {response.status_code}")
    content, deadline = bytearray(), threading.Timer(TRANSFER_SECONDS, response.raw.shutdown)
    started = time.monotonic()
    deadline.start()
    try:
        for chunk in response.iter_content(2**16):
            content += chunk
            if len(content) > LARGEST_BYTES:
                raise DownloadError(f"it is larger than the limit of {LARGEST_BYTES // 2**20} MB")
    finally:
        deadline.cancel()
        if time.monotonic() - started >= TRANSFER_SECONDS:
            raise UnreachableError(f"the download took more than {TRANSFER_SECONDS:.0f} s")
    return bytes(content)
