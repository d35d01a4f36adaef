"""The command: a thin view of the Python API."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click
from click.exceptions import NoArgsIsHelpError

from blastmap.errors import BlastmapError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    # A bulk job makes millions of objects and frees none by cycle; looking for cycles is waste.
    gc.set_threshold(200_000)
    _set_encodings()
    # The matrices are tiny, so NumPy's threads would cost more to start than they could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from blastmap.cli.commands import build_command

        build_command().main(arguments, prog_name="blastmap", standalone_mode=False)
        sys.stdout.flush()
    except BlastmapError as error:
        _fail(str(error))
    except NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "blastmap"
        _fail(f"{error.format_message()} See `{command} --help`.", error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except RuntimeError as error:
        # Python 3.11 wraps an interrupt that lands while a class is being made.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Python would otherwise fail again as it flushes the same stream on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(f"{error}.")
    finally:
        # Spares the interpreter a last search of every object on its way out.
        gc.freeze()


def _set_encodings() -> None:
    # Windows gives a file or a pipe its old code page, which lacks even the inch mark.
    is_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="replace")


def _fail(message: str, status: int = 1) -> NoReturn:
    click.echo(f"blastmap: {message}", err=True)
    sys.exit(status)
