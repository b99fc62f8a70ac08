"""A pytest plugin that records which file of tests runs which function below a folder.

In the project's root, with this folder on PYTHONPATH:
    RECORD=out.json RECORD_FOLDER=src python -m pytest -p record_pytest
"""
import inspect
import json
import linecache
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType

import pytest

FOLDER = str(Path(os.environ["RECORD_FOLDER"]).resolve())
ran: dict[str, set[CodeType]] = {}


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    codes = ran.setdefault(item.nodeid.partition("::")[0], set())

    def note(frame: FrameType, _event: str, _argument: object) -> None:
        codes.add(frame.f_code)

    sys.settrace(note)
    yield
    sys.settrace(None)


def is_ours(code: CodeType) -> bool:
    return code.co_filename.startswith(FOLDER) and code.co_name.isidentifier() and bool(code.co_flags & inspect.CO_OPTIMIZED)


def place(code: CodeType) -> str:
    """The line of the def, below any decorators."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1:]
    skipped = next(count for count, line in enumerate(lines) if "def " + code.co_name in line)
    return f"{os.path.relpath(code.co_filename)}:{code.co_firstlineno + skipped}"


def pytest_sessionfinish() -> None:
    tests = {file: sorted({place(code) for code in codes if is_ours(code)}) for file, codes in ran.items()}
    Path(os.environ["RECORD"]).write_text(json.dumps({"tests": tests}))
