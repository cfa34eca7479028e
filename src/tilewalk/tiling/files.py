"""Find tiling files by name or path, and read them."""

import os
import re
import tomllib
from typing import Any

from tilewalk import inputs
from tilewalk.errors import InputError
from tilewalk.inputs import quoted

# Each built-in tiling has a file `builtin/NAME.toml`. Its other names begin with its vertex symbol.
BUILT_IN = {
    "square": ("4.4.4.4", "V4.4.4.4"),
    "hexagon": ("6.6.6", "V3.3.3.3.3.3", "hexagonal", "hex"),
    "triangle": ("3.3.3.3.3.3", "V6.6.6", "triangular"),
    "trihexagonal": ("3.6.3.6", "kagome"),
    "truncated-square": ("4.8.8",),
    "truncated-hexagonal": ("3.12.12",),
    "rhombitrihexagonal": ("3.4.6.4",),
    "truncated-trihexagonal": ("4.6.12",),
    "snub-square": ("3.3.4.3.4",),
    "snub-hexagonal": ("3.3.3.3.6", "snub-trihexagonal"),
    "elongated-triangular": ("3.3.3.4.4",),
    "rhombille": ("V3.6.3.6",),
    "tetrakis": ("V4.8.8", "tetrakis-square"),
    "triakis": ("V3.12.12", "triakis-triangular"),
    "deltoidal": ("V3.4.6.4", "deltoidal-trihexagonal"),
    "kisrhombille": ("V4.6.12",),
    "cairo": ("V3.3.4.3.4", "cairo-pentagonal"),
    "floret": ("V3.3.3.3.6", "floret-pentagonal"),
    "prismatic": ("V3.3.3.4.4", "prismatic-pentagonal"),
}


def find_file(source: object) -> str:
    """Return the path for a built-in name, in any letter case, or for a user's file."""
    if isinstance(source, os.PathLike):
        return os.fsdecode(source)
    if not isinstance(source, str):
        raise InputError(f"a tiling must be a name, a path or a Tiling, not {quoted(source)}")
    names = {other.lower(): name for name, others in BUILT_IN.items() for other in (name, *others)}
    wanted = "-".join(source.lower().replace("_", " ").split())
    if wanted in names:
        return os.path.join(os.path.dirname(__file__), "builtin", f"{names[wanted]}.toml")
    if os.path.exists(source) or wanted.endswith(".toml") or os.sep in source:
        return source
    raise InputError(f"unknown tiling {quoted(source)}; {_hint(source, wanted, names)}")


def _hint(source: str, wanted: str, names: dict[str, str]) -> str:
    if wanted == "honeycomb":
        return "its tiles are `hexagon`, but walks on the honeycomb lattice are on `triangle`"
    if os.path.isfile(f"{source}.toml"):
        return f"did you mean {source}.toml?"
    alike = (name for other, name in names.items() if len(wanted) > 3 and f"-{wanted}" in other)
    near = inputs.did_you_mean(alike) or inputs.suggestion(wanted, names, names.__getitem__)
    return f"{near}`tilewalk tilings` lists the names"


def read_file(path: str) -> dict[str, Any]:
    """Return the arguments for a Tiling."""
    data = inputs.read_small_file(inputs.path_name(path, "a tiling's file"))
    try:
        text = data.decode().removeprefix("\ufeff")
        table = inputs.lower_keys(tomllib.loads(text).items())
    except InputError:
        raise
    except UnicodeDecodeError:
        raise InputError(inputs.NOT_UTF_8) from None
    except (ValueError, RecursionError) as error:
        hint = "; write a fraction as a decimal" if re.search(r"\d */ *\d", text) else ""
        raise InputError(f"not valid TOML: {error}{hint}") from None
    for key in table.keys() - {"name", "periods", "tiles"}:
        raise InputError(f"unknown key {quoted(key)}; a tiling has name, periods and tiles")
    for key in ("periods", "tiles"):
        if key not in table:
            raise InputError(f"the key '{key}' is missing")
    return {"name": os.path.splitext(os.path.basename(path))[0], **table}
