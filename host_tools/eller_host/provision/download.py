"""Downloads the official MicroPython image for a model, and keeps it for the next time."""

import logging
from pathlib import Path

import pooch

from ..errors import Advice, EllerError
from ..files import cache_folder
from .models import Model

_DOWNLOADS = "https://micropython.org/resources/firmware/"
_TIMEOUT_SECONDS = 20


def official_image(model: Model) -> Path:
    """Return the cached file, which has been checked against the model's hash if it has one."""
    name = f"{model.build}-{model.release}.uf2"
    url, downloader = _DOWNLOADS + name, pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    pooch.get_logger().setLevel(logging.WARNING)  # or it would print advice for programmers
    try:
        return Path(pooch.retrieve(url, model.sha256, name, cache_folder(), downloader=downloader))
    except OSError as error:
        problem = f"cannot download MicroPython ({_first_cause(error)}): get {url}"
        raise EllerError(problem, Advice.GIVE_AN_IMAGE) from None
    except ValueError:
        problem = f"{url} is not the official image: its SHA-256 differs. Try again"
        raise EllerError(problem) from None


def _first_cause(error: BaseException) -> BaseException:
    """Return the error that began it, as the HTTP libraries wrap it in several of their own."""
    return _first_cause(error.__context__) if error.__context__ else error
