"""Count by sweeping: plan the jobs or take them from a checkpoint, run them, and add them up."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from tilewalk.errors import InputError, bug
from tilewalk.inputs import whole_number
from tilewalk.paths.planning.planner import Forecast, Planner, Question
from tilewalk.paths.sweep.job import StripJob, load_kernels
from tilewalk.paths.sweep.strip import Strip
from tilewalk.runtime.checkpoint import Facts, opened
from tilewalk.runtime.cluster import connected
from tilewalk.runtime.jobs import Workload, run_jobs
from tilewalk.runtime.runner import Estimate, Progress, Runner

# The most that one job should be: of a core's work, and of all the work on a cluster.
CORE_SHARE, CLUSTER_SHARE = 0.5, 0.022
WORTH_SPLITTING = 8e9  # units of work
NO_FORECAST = Forecast(0, 0, 0, 0)


def swept_counts(
    question: Question,
    threads: int | None,
    progress: Callable[[Progress], None] | None,
    folder: str | None,
    scheduler: object,
    frame: int | None,
    insist: bool,
) -> list[int]:
    """Return the counts for 0..n steps. See `Walks.counts`."""
    with ExitStack() as stack:
        checkpoint = cluster = plan = None
        if folder is not None:
            checkpoint = stack.enter_context(opened(folder, question.identity(), question.title()))
            plan = checkpoint.plan
        if plan and frame not in (None, plan["frame"]):
            raise InputError(f"the checkpoint {folder} is for frame {plan['frame']}")
        if scheduler is not None:
            cluster = stack.enter_context(connected(scheduler))
        with Runner(threads) as runner:
            threads = cluster.threads if cluster else runner.threads
            share = min(CORE_SHARE / threads, CLUSTER_SHARE if cluster else 1)
            plan = plan or make_plan(question, runner, frame, share, always_try=False)
        results = run_jobs(workload_of(plan), threads, cluster, checkpoint, progress, insist)
    totals = [sum(column) for column in zip(*(result["counts"] for result in results))]
    if any(total % plan["divisor"] for total in totals):
        raise bug("the counts from alike starts differ")
    return [1, *(total // plan["divisor"] for total in totals[2 : question.n + 2])]


def estimate(question: Question, threads: int | None, frame: int | None) -> Estimate:
    with Runner(threads) as runner:
        workload = workload_of(make_plan(question, runner, frame, 1, always_try=True))
    return workload.estimate(workload.affordable(runner.threads))


def make_plan(
    question: Question, runner: Runner, frame: int | None, most_share: float, always_try: bool
) -> Facts:
    """The plan as a checkpoint stores it. The jobs' counts add up to `divisor` times the answer.

    Unless `always_try`, a short count is not worth trials, and gets no estimate.
    """
    planner = Planner(question, runner)
    entrants = list(range(len(planner.frames)))
    if frame is not None:
        entrants = [whole_number(frame, "the frame for this tiling", 0, entrants[-1])]
    list(runner.map(load_kernels, [question.footprints]))
    n = max(question.n, 1)  # with no step there would be no strip
    chosen = planner.choose(n, entrants, always_try)
    forecast = planner.forecast(chosen, n) if planner.was_tried(chosen) else NO_FORECAST
    jobs = planner.jobs(chosen, n, 1 if forecast.work < WORTH_SPLITTING else most_share)
    return {
        "jobs": [{**job._asdict(), "strip": job.strip._asdict()} for job in jobs],
        "divisor": planner.plan(chosen).divisor,
        "frame": chosen,
        "work": forecast.work,
        "seconds": forecast.seconds,
        "peak_bytes": forecast.peak_bytes,
    }


def workload_of(plan: Facts) -> Workload:
    jobs = [
        StripJob(**job | {"strip": Strip(**{k: _tuples(v) for k, v in job["strip"].items()})})
        for job in plan["jobs"]
    ]
    return Workload(jobs, plan["work"], plan["seconds"], plan["peak_bytes"], plan)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
