"""Save a long count as it goes, so that the same question resumes it.

A checkpoint is a folder of `*.tilewalk` files (see `sealed`). Each names its `format`, and the
`plan` that it belongs to. The file `plan` has the question and its jobs. `done-J` has the counts of
job J. `part-J-M` is a snapshot of that job's sweep modulo M.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import Any

from tilewalk.errors import InputError, TilewalkError
from tilewalk.kernels import Array
from tilewalk.paths.jobs import Job
from tilewalk.paths.question import Question
from tilewalk.paths.schedule import Schedule
from tilewalk.paths.sealed import DamagedError, read_sealed, write_sealed
from tilewalk.paths.sweep.meter import Meter, Snapshot
from tilewalk.paths.sweep.strip import Strip
from tilewalk.paths.sweep.tally import Modulus

FORMAT = 1
SUFFIX = ".tilewalk"
SECONDS_BETWEEN_SNAPSHOTS = 30.0


class Checkpoint:
    """Opening one checks every file in it, and changes nothing unless all are sound."""

    def __init__(self, folder: str, question: Question, frame: int | None) -> None:
        self._folder, self._question = Path(folder), json.loads(json.dumps(question.identity()))
        self._plan_id, self._title = "", question.title()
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
        plan = {"question": self._question, "title": self._title, **schedule._asdict()}
        identity = json.dumps([self._question, [job.strip for job in schedule.jobs]])
        self._plan_id = hashlib.sha256(identity.encode()).hexdigest()
        self._write("plan", plan | {"jobs": jobs})

    def finish(self, job: int, counts: list[int]) -> None:
        self._write(f"done-{job}", {"job": job, "counts": counts})
        for part in self._folder.glob(f"part-{job}-*{SUFFIX}"):
            part.unlink(missing_ok=True)

    def save(self, job: int, modulus: Modulus, snapshot: Snapshot) -> None:
        tile, totals, reached = snapshot.tile, snapshot.totals, int(modulus.reached[0])
        header = {"tile": tile, "totals": totals, "reached": reached}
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
            job = plan["title"] + " (that tiling has changed)" * (plan["title"] == self._title)
            raise InputError(f"the checkpoint {self._folder} is for another job: {job}")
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
        header = {"format": FORMAT, "plan": self._plan_id, "name": name, **header}
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_sealed(self._path(name), header, arrays)
        except OSError as error:
            raise TilewalkError(
                f"cannot write the checkpoint {self._folder}: {error.strerror}; what it holds is "
                "sound, and the same command resumes from it"
            ) from None

    def _read(self, name: str) -> tuple[dict[str, Any], list[Array]]:
        path = self._path(name)
        try:
            header, arrays = read_sealed(path)
        except OSError as error:
            raise InputError(f"cannot read the checkpoint file {path}: {error.strerror}") from None
        except DamagedError:
            remedy = "start a new folder" if name == "plan" else "delete it to redo only its part"
            raise InputError(f"the checkpoint file {path} is damaged; {remedy}") from None
        if header["format"] != FORMAT:
            raise InputError(f"the checkpoint file {path} needs a later version of tilewalk")
        if header["name"] != name or self._plan_id not in ("", header["plan"]):
            raise InputError(f"the checkpoint file {path} is for another job")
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
