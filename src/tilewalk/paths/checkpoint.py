"""Save a long count as it goes, so that the same question resumes it.

A checkpoint is a folder of `*.tilewalk` files. Each is written under another name and then
renamed, so it is whole or absent. Each holds

    the SHA-256 of the rest in hex, and a newline
    a JSON object on one line, with the `format` and the `plan` that the file belongs to
    the bytes of the little-endian arrays that the object lists, if any

`plan` has the question and its jobs. `done-J` has the counts of job J. `part-J-M` is a snapshot of
that job's sweep modulo M.
"""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np

from tilewalk.errors import InputError, TilewalkError
from tilewalk.files import replacing
from tilewalk.kernels import Array
from tilewalk.paths.jobs import Job, Schedule
from tilewalk.paths.meter import Meter, Snapshot
from tilewalk.paths.strip import Strip
from tilewalk.paths.tally import Modulus

FORMAT = 1
SUFFIX = ".tilewalk"
SECONDS_BETWEEN_SNAPSHOTS = 30.0


class Checkpoint:
    """Opening one checks every file in it, and changes nothing unless all are sound."""

    def __init__(
        self,
        folder: str | os.PathLike[str],
        question: dict[str, Any],
        title: str,
        frame: int | None,
    ) -> None:
        self._folder, self._question = Path(folder), json.loads(json.dumps(question))
        self._plan_id, self._title = "", title
        self.schedule: Schedule | None = None
        self.done: dict[int, list[int]] = {}
        if self._folder.exists() and not self._folder.is_dir():
            raise InputError(f"the checkpoint {self._folder} is not a folder")
        names = sorted(path.stem for path in self._folder.glob(f"*{SUFFIX}"))
        if names:
            self._open_plan(frame)
        for name in names:
            header, _ = self._read(name)
            if name.startswith("done-"):
                self.done[header["job"]] = header["counts"]
        for unfinished in self._folder.glob(f".*{SUFFIX}.*.tmp"):
            unfinished.unlink(missing_ok=True)

    def begin(self, schedule: Schedule) -> None:
        jobs = [{**job._asdict(), "strip": job.strip._asdict()} for job in schedule.jobs]
        plan = {
            "question": self._question,
            "title": self._title,
            **schedule._asdict(),
            "jobs": jobs,
        }
        identity = json.dumps([self._question, [job.strip for job in schedule.jobs]])
        self._plan_id = hashlib.sha256(identity.encode()).hexdigest()
        self._write("plan", plan)

    def finish(self, job: int, counts: list[int]) -> None:
        self._write(f"done-{job}", {"job": job, "counts": counts})
        for part in self._folder.glob(f"part-{job}-*{SUFFIX}"):
            part.unlink(missing_ok=True)

    def save(self, job: int, modulus: Modulus, snapshot: Snapshot) -> None:
        header = {
            "tile": snapshot.tile,
            "totals": snapshot.totals,
            "reached": int(modulus.reached[0]),
        }
        self._write(f"part-{job}-{modulus.value}", header, snapshot.arrays)

    def load(self, job: int, modulus: Modulus) -> Snapshot | None:
        name = f"part-{job}-{modulus.value}"
        if not self._path(name).exists():
            return None
        header, arrays = self._read(name)
        modulus.reached[0] = header["reached"]
        return Snapshot(header["tile"], header["totals"], arrays)

    def _open_plan(self, frame: int | None) -> None:
        plan, _ = self._read("plan")
        if plan["question"] != self._question:
            raise InputError(f"the checkpoint {self._folder} is for another job: {plan['title']}")
        if frame not in (None, plan["frame"]):
            raise InputError(f"the checkpoint {self._folder} is for frame {plan['frame']}")
        self._plan_id = plan["plan"]
        jobs = [
            Job(**job | {"strip": Strip(**{k: _tuples(v) for k, v in job["strip"].items()})})
            for job in plan["jobs"]
        ]
        self.schedule = Schedule(jobs, *(plan[key] for key in Schedule._fields[1:]))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{SUFFIX}"

    def _write(self, name: str, header: dict[str, Any], arrays: Sequence[Array] = ()) -> None:
        arrays = [np.asarray(array, array.dtype.newbyteorder("<")) for array in arrays]
        shapes = [(array.dtype.str, len(array)) for array in arrays]
        header = {"format": FORMAT, "plan": self._plan_id, "name": name, **header, "arrays": shapes}
        parts = [json.dumps(header).encode() + b"\n", *(array.data for array in arrays)]
        digest = hashlib.sha256()
        for part in parts:
            digest.update(part)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._path(name)) as file:
                file.writelines([digest.hexdigest().encode() + b"\n", *parts])
        except OSError as error:
            raise TilewalkError(
                f"cannot write the checkpoint {self._folder}: {error.strerror}; what it holds is "
                "sound, and the same command resumes from it"
            ) from None

    def _read(self, name: str) -> tuple[dict[str, Any], list[Array]]:
        path = self._path(name)
        try:
            with path.open("rb") as file:
                expected, line, data = file.readline(), file.readline(), file.read()
        except OSError as error:
            raise InputError(f"cannot read the checkpoint file {path}: {error.strerror}") from None
        digest = hashlib.sha256(line)
        digest.update(data)
        if expected != digest.hexdigest().encode() + b"\n":
            remedy = "start a new folder" if name == "plan" else "delete it to redo only its part"
            raise InputError(f"the checkpoint file {path} is damaged; {remedy}")
        header = json.loads(line)
        if header["format"] != FORMAT:
            raise InputError(f"the checkpoint file {path} needs a later version of tilewalk")
        if header["name"] != name or self._plan_id not in ("", header["plan"]):
            raise InputError(f"the checkpoint file {path} is for another job")
        arrays, offset = [], 0
        for kind, length in header["arrays"]:
            array = np.frombuffer(data, kind, length, offset)
            arrays.append(array.astype(array.dtype.newbyteorder("=")))
            offset += array.nbytes
        return header, arrays


class SavingMeter(Meter):
    """Keeps the snapshots of one job in a checkpoint."""

    def __init__(self, poll: Callable[[], None], checkpoint: Checkpoint, job: int) -> None:
        super().__init__(poll)
        self._checkpoint, self._job, self._saved_at = checkpoint, job, monotonic()

    def is_due(self) -> bool:
        return monotonic() - self._saved_at >= SECONDS_BETWEEN_SNAPSHOTS

    def save(self, modulus: Modulus, snapshot: Snapshot) -> None:
        self._checkpoint.save(self._job, modulus, snapshot)
        self._saved_at = monotonic()

    def load(self, modulus: Modulus) -> Snapshot | None:
        return self._checkpoint.load(self._job, modulus)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
