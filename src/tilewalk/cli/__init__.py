"""The `tilewalk` command. Each subcommand is a module with `add_arguments` and `run`."""

import gc
import os
import sys
from importlib import import_module

from tilewalk import TilewalkError, __version__
from tilewalk.cli.common.parser import Parser
from tilewalk.inputs import shown, suggestion

COMMANDS = {
    "neighbours": "the numbers that touch tile n of a spiral",
    "locate": "where tile n of a spiral lies",
    "number": "the number of a tile of a spiral",
    "rings": "how many tiles ring k of a spiral has",
    "footprints": "how many sets of tiles the walks of n steps cover",
    "walks": "how many self-avoiding walks of n steps there are",
    "ricochet": "the fewest bounces that pass every tile of a room",
    "check": "whether a ricochet route keeps the rules",
    "tilings": "the names of the built-in tilings, or of those given",
}
SPELLINGS = {"neighbors": "neighbours"}
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main() -> None:
    sys.set_int_max_str_digits(0)  # `questions` sets a limit of its own
    gc.set_threshold(100_000)  # we make few cycles, and looking for them costs a small run 5%
    if sys.stdout is None:
        sys.exit(_refuse("standard output is closed"))
    # We flush when it matters. PYTHONUNBUFFERED would cost a system call for every line.
    sys.stdout.reconfigure(write_through=False, line_buffering=sys.stdout.isatty())  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    if status in (INTERRUPTED, CLOSED_PIPE):
        # Python would wait for a thread that is still compiling, or flush into the pipe again.
        os._exit(status if status == INTERRUPTED else 0)
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Return the exit status. All output has been flushed."""
    try:
        try:
            return _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as stop:  # after --help
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    except MemoryError:
        message = "this work needs more memory than the limit that the process has"
    except TilewalkError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'input or output failed'}: {error.strerror or error}"
    return _refuse(message)


def _refuse(message: str) -> int:
    print(f"tilewalk: {' '.join(message.splitlines())}", file=sys.stderr, flush=True)
    return BAD_INPUT


def _dispatch(arguments: list[str]) -> int:
    name = SPELLINGS.get(arguments[0].lower(), arguments[0].lower()) if arguments else ""
    if name not in COMMANDS:
        parser = _overview()
        if name and not name.startswith("-"):
            parser.error(f"unknown command {shown(name)}; {suggestion(name, COMMANDS)}see --help")
        parser.parse_known_args(arguments)
        parser.error(f"begin with a command: {', '.join(COMMANDS)}")
    command = import_module(f"tilewalk.cli.{name}")
    parser = Parser(f"tilewalk {name}", f"Print {COMMANDS[name]}.", command.EXAMPLES)
    command.add_arguments(parser)
    return int(command.run(parser.parse(arguments[1:])) or 0)


def _overview() -> Parser:
    listed = "\n".join(f"  {name:12}{summary}" for name, summary in COMMANDS.items())
    examples = (
        "tilewalk neighbours --tiling floret 12\ntilewalk footprints 3\ntilewalk ricochet 4x4"
    )
    parser = Parser("tilewalk", f"Exact answers about paths on tilings.\n\n{listed}", examples)
    parser.usage = "tilewalk COMMAND [--help] ..."
    parser.add_argument("--version", action="version", version=f"tilewalk {__version__}")
    return parser
