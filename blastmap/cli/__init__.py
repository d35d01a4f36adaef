"""The command: a thin view of the Python API."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click
from click.exceptions import NoArgsIsHelpError

from blastmap.cli.commands import build_command
from blastmap.errors import BlastmapError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    # A bulk job makes millions of objects and frees none by cycle; looking for cycles is waste.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build_command().main(arguments, prog_name="blastmap", standalone_mode=False)
        sys.stdout.flush()
    except BlastmapError as error:
        sys.exit(f"blastmap: {error}")
    except NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "blastmap"
        click.echo(f"blastmap: {error.format_message()} See `{command} --help`.", err=True)
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Python would otherwise fail again as it flushes the same stream on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"blastmap: {error}.")
