"""Put right, wrong and empty answers through one exercise's suites, and note what goes amiss."""

import operator
import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product, takewhile
from typing import Any

from grader.authoring.audit.cheats import cheats
from grader.authoring.audit.figure import figure_problems
from grader.authoring.audit.mutants import Mutant, mutants
from grader.authoring.audit.report import AuditReport
from grader.authoring.audit.texts import rounded_examples, text_problems, unnamed_attributes
from grader.authoring.audit.variations import variations
from grader.authoring.audit.wrong_answer import WrongAnswer
from grader.authoring.build import Derived
from grader.authoring.synthetic import Answers
from grader.checks.advice import advise
from grader.checks.loaded_file import LoadedFile
from grader.common.errors import KataError
from grader.course.catalog import Exercise
from grader.marking.jobs import Setup
from grader.marking.launchers import slowness
from grader.marking.marker import Marker
from grader.marking.mistakes import KnownMistake, KnownMistakes
from grader.marking.suite import RecordedSuite, record
from grader.marking.trial import Trial, try_task
from grader.runner.local import LocalRunner
from grader.runner.messages import Load, Runner
from grader.sandbox.choice import Sandbox
from grader.sandbox.launcher import Launcher
from grader.sandbox.memory import bounded_memory
from grader.sandbox.shared import SharedChildren
from grader.source.outline import Outline
from grader.source.statements import split
from grader.source.text import decode
from grader.verdicts.results import ExerciseResult
from grader.verdicts.sentences import say
from grader.verdicts.verdict import Verdict

MIN_OTHER_ANSWERS = 2
MIN_MISTAKES = 6
MIN_CAUGHT_BY_VISIBLE = 0.9
MAX_SHARE_OF_TIME = 0.2


def audit(
    exercise: Exercise, seeds: range, sandbox: Sandbox, with_mutants: bool, stride: int = 1
) -> AuditReport:
    """Of the mistakes, mixtures and variations, one in `stride` is tried in full.

    Every mistake must still be caught by both suites, and be named under pytest.
    """
    report = AuditReport(exercise.name)
    setup = Setup(str(exercise.root), (exercise.name,), 0, sandbox, detailed=True)
    with closing(Marker(setup)) as marker:
        launcher = marker.launchers.proved(exercise.libraries)
        try:
            # Every answer here is the author's own, and a new Deno process for each takes long.
            with closing(SharedChildren(launcher)) as shared:
                children = shared if marker.launchers.sandbox == "wasm" else launcher
                _Auditor(exercise, marker, children, report, stride).run(seeds, with_mutants)
        except KataError as error:
            report.problems.append(str(error))
    return report


@dataclass
class _Auditor:
    exercise: Exercise
    marker: Marker
    children: Launcher
    report: AuditReport
    stride: int

    def run(self, seeds: range, with_mutants: bool) -> None:
        (visible,) = record([self.exercise], 0, visible=True)
        known = KnownMistakes.read(self.exercise)
        wrong = {mistake: mistake.apply(visible.reference) for mistake in known.mistakes}
        right = {
            f"answers/{path.name}": decode(path.read_bytes())
            for path in self.exercise.other_answers
        }
        self._read_files(visible, len(right), len(KnownMistakes.read_all(self.exercise).mistakes))
        right["the reference"] = visible.reference.source
        self._try_right(visible, right, "the visible suite", confined_too=True)
        self._try_visible_on_mistakes(visible, wrong)

        (hidden,) = record([self.exercise], seeds[0])
        hidden.visible, where = visible, f"seed {seeds[0]}"
        self._try_right(hidden, right, where, confined_too=True)
        for number, (mistake, source) in enumerate(wrong.items()):
            if number % self.stride == 0:
                self._try_mistake(hidden, mistake, source, where)
            else:
                self._try_wrong(hidden, [self._wrong_answer(mistake, source)], where)
        self._try_cheats(hidden, visible, where)
        self._find_twins(hidden, visible)
        self.report.problems += [*unnamed_attributes(visible), *unnamed_attributes(hidden)]
        self._try_in_order(hidden)
        self._try_mixtures(hidden, right)
        self._try_variations(hidden)
        equivalents = {each.mutant: each.reason for each in known.equivalents}
        killed = self._try_mutants(hidden, visible, equivalents) if with_mutants else []
        if len(seeds) > 1:
            again = [self._wrong_answer(mistake, source) for mistake, source in wrong.items()]
            again += [
                WrongAnswer(f"the mutant {m.name}", "mutants", m.task, self._load(m.source))
                for m in killed
            ]
            for seed in seeds[1:]:
                self._try_seed(seed, visible, right, again)
        if self.report.share_of_time > MAX_SHARE_OF_TIME:
            share = f"{self.report.share_of_time:.0%}"
            self.report.problems.append(
                f"{self.report.slowest} uses {share} of its time limit: raise `seconds`"
            )

    def _read_files(self, visible: RecordedSuite, n_answers: int, n_mistakes: int) -> None:
        problems = self.report.problems
        problems += text_problems(visible.reference)
        problems += figure_problems(visible.reference)
        for problem in rounded_examples(visible.reference):
            self._unfair(problem)
        derived = Derived.of(visible)
        if derived.stub_is_stale or derived.recording_is_stale:
            problems.append("the stub or recorded.json is not current: run `grader build`")
        if n_answers < MIN_OTHER_ANSWERS:
            problems.append(f"answers/ needs at least {MIN_OTHER_ANSWERS} other right answers")
        if n_mistakes < MIN_MISTAKES:
            problems.append(f"mistakes.toml needs at least {MIN_MISTAKES} known mistakes")

    def _try_right(
        self, suite: RecordedSuite, answers: dict[str, str], where: str, confined_too: bool
    ) -> None:
        for name, source in answers.items():
            runner, lost = LocalRunner(self._load(source)), False
            for task in self.exercise.tasks:
                start = time.thread_time()
                lost |= self._try(runner, suite, task.name).share < 1
                share = (time.thread_time() - start) / (task.seconds * slowness())
                if share > self.report.share_of_time:
                    self.report.share_of_time, self.report.slowest = share, f"{task.name} in {name}"
            complaint = "in this process" * lost
            if lost or confined_too:
                complaint = _losses(self.marker.mark_in(self.children, suite, source)) or complaint
            self.report.count("right", not complaint, f"{name} loses marks on {where}: {complaint}")

    def _try_cheats(self, hidden: RecordedSuite, visible: RecordedSuite, where: str) -> None:
        stub = self.marker.mark_in(self.children, hidden, hidden.reference.stub())
        earns = any(result.score for result in stub.values())
        self.report.count("empty", not earns, f"the stub earns marks on {where}")
        for task in self.exercise.task_names:
            for name, cheat in cheats(visible, task):
                earns = self._try(cheat, hidden, task).share > 0
                self.report.count(
                    "empty", not earns, f"{task} earns marks on {where} by returning {name}"
                )

    def _try_seed(
        self, seed: int, visible: RecordedSuite, right: dict[str, str], wrong: list[WrongAnswer]
    ) -> None:
        """Later seeds ask only whether right is right and wrong is wrong."""
        (hidden,) = record([self.exercise], seed)
        hidden.visible = visible
        self._try_right(hidden, right, f"seed {seed}", confined_too=False)
        self._try_wrong(hidden, wrong, f"seed {seed}")

    def _wrong_answer(self, mistake: KnownMistake, source: str) -> WrongAnswer:
        name = f'the mistake "{mistake.name}"'
        return WrongAnswer(name, "mistakes", mistake.task, self._load(source))

    def _try_wrong(self, hidden: RecordedSuite, wrong: list[WrongAnswer], where: str) -> None:
        seconds = max(task.seconds for task in self.exercise.tasks) * slowness()
        with bounded_memory(self.marker.setup.memory_mb):
            for each in wrong:
                is_caught = each.is_caught(hidden, seconds * MAX_SHARE_OF_TIME)
                self.report.count(each.column, is_caught, f"{each.name} is not caught on {where}")

    def _try_mistake(
        self, suite: RecordedSuite, mistake: KnownMistake, source: str, where: str
    ) -> None:
        name = f'the mistake "{mistake.name}"'
        results = self.marker.mark_in(self.children, suite, source)
        own = results.pop(mistake.task)
        problem = ""
        if own.status == "passed":
            problem = "is not caught"
        elif others := [task for task, result in results.items() if result.status != "passed"]:
            problem = f"also costs {', '.join(others)}"
        elif not _is_named(mistake, own.advice):
            problem = f"{_misnamed(own.advice)},"
        self.report.count("mistakes", not problem, f"{name} {problem} on {where}")

    def _try_visible_on_mistakes(
        self, visible: RecordedSuite, wrong: dict[KnownMistake, str]
    ) -> None:
        missed = []
        for mistake, source in wrong.items():
            task, runner = mistake.task, LocalRunner(self._load(source))
            trial = self._try(runner, visible, task)
            self.report.count("visible", trial.share < 1)
            # Under pytest, each check stops at its first failing call.
            seen = [
                each
                for calls in trial.seen
                for each in calls[: 1 + len(list(takewhile(lambda call: not call.failed, calls)))]
            ]
            file, seconds = (
                LoadedFile(source, self.exercise, runner.loaded),
                self.exercise.task(task).seconds,
            )
            advice = advise(None, file, runner, task, seen, visible.symptoms(task), seconds)
            if trial.share == 1:
                missed.append(mistake.name)
            elif not _is_named(mistake, advice):
                self.report.problems.append(
                    f'under pytest, the mistake "{mistake.name}" {_misnamed(advice)}'
                )
        if missed:
            is_many = len(missed) > (1 - MIN_CAUGHT_BY_VISIBLE) * len(wrong) + 1e-9
            note = self.report.problems.append if is_many else self._unfair
            note(f"the visible suite misses: {'; '.join(missed)}")

    def _try_mutants(
        self, hidden: RecordedSuite, visible: RecordedSuite, equivalents: dict[str, str]
    ) -> list[Mutant]:
        """Returns those that were killed, less the few that hang or eat memory."""
        killed = []
        for mutant in mutants(hidden.reference.source, self.exercise.task_names):
            # In a child, for those few. No honest answer needs more time than this.
            start = partial(self.marker.start, self.children, self._load(mutant.source))
            share = MAX_SHARE_OF_TIME * self.children.slowness
            with closing(start()) as runner:
                local = self._try(runner, visible, mutant.task, share)
                if local.accident:
                    runner.close()
                    runner = start()
                with closing(runner):
                    trial = self._try(runner, hidden, mutant.task, share)
            survives = trial.share == 1
            if survives and mutant.name in equivalents:
                self.report.equivalents[mutant.name] = equivalents.pop(mutant.name)
            else:
                self.report.count("mutants", not survives, f"this mutant survives: {mutant.name}")
            if not survives:
                self.report.count("visible", local.share < 1)
                killed += [] if trial.accident else [mutant]
            if survives != (local.share == 1):
                self._unfair(
                    f"only the {'visible' if survives else 'hidden'} suite kills {mutant.name}"
                )
        for name in equivalents:
            self.report.problems.append(f"listed as equivalent, but is no surviving mutant: {name}")
        return killed

    def _find_twins(self, hidden: RecordedSuite, visible: RecordedSuite) -> None:
        for task in self.exercise.task_names:
            twins = {check.label for check in visible.checks[task]}
            for label in dict.fromkeys(check.label for check in hidden.checks[task]):
                if label not in twins:
                    self._unfair(f'the hidden check "{label}" has no visible twin of that name')

    def _try_in_order(self, hidden: RecordedSuite) -> None:
        """Which method a call on an object means shows only when it runs."""
        unfinished = Answers(self.exercise).unfinished if self.exercise.classes else []
        for task, source in zip(self.exercise.task_names, unfinished, strict=False):
            if self._try(LocalRunner(self._load(source)), hidden, task).share < 1:
                self.report.problems.append(f"{task}, or one of its checks, needs a later task")

    def _try_mixtures(self, hidden: RecordedSuite, right: dict[str, str]) -> None:
        """Each right answer's later tasks, with one earlier task taken from another answer."""
        tasks = self.exercise.task_names
        outlines = {name: Outline(split(source)) for name, source in right.items()}
        uses = {name: self._uses(outlines[name], hidden) for name in right}
        for (name, other), taken in [*product(permutations(right, 2), tasks)][:: self.stride]:
            bases = (
                outlines[each].classes.lineage(taken.partition(".")[0]) for each in (name, other)
            )
            users = [task for task in tasks[tasks.index(taken) + 1 :] if taken in uses[name][task]]
            # A method cannot leave behind a base class that only its own answer has.
            if users and operator.eq(*bases):
                runners = [
                    LocalRunner(self._load(right[name], replaced=(taken,), stand_ins=code))
                    for code in hidden.reference.to_go_with(right[name], right[other])
                ]
                for task in users:
                    if all(self._try(runner, hidden, task).share < 1 for runner in runners):
                        self._unfair(
                            f"{task} of {name} fails with {taken} of {other}. If that gives "
                            "lists, take them in with np.asarray"
                        )

    def _uses(self, answer: Outline, suite: RecordedSuite) -> dict[str, set[str]]:
        tasks = self.exercise.task_names
        return {task: answer.reach([task, *suite.feeding(task)]) - {task} for task in tasks}

    def _try_variations(self, hidden: RecordedSuite) -> None:
        tasks = self.exercise.task_names
        used = set[str]().union(
            *self._uses(Outline(split(hidden.reference.source)), hidden).values()
        )
        varied = [(t, each) for t in tasks if t in used for each in variations(hidden.reference, t)]
        for task, each in varied[:: self.stride]:
            results = self.marker.mark_in(self.children, hidden, each.source)
            own = results.pop(task).verdicts
            losers = [name for name, result in results.items() if result.status != "passed"]
            if not each.may_break_callers:
                losers += [name for v in own if v.code == "breaks later" for name in v.names]
            if losers:
                self._unfair(f"{each.name} in the result of {task} is punished on {losers[0]}")

    def _unfair(self, problem: str) -> None:
        """An exercise of format 1 was written to looser rules, so there this is only a note."""
        report = self.report
        (report.problems if self.exercise.manifest.format > 1 else report.notes).append(problem)

    def _load(self, source: str, **fields: Any) -> Load:
        return Load.of(self.exercise, source, **fields)

    def _try(
        self, runner: Runner, suite: RecordedSuite, task: str, share_of_time: float = 1
    ) -> Trial:
        seconds = self.exercise.task(task).seconds * slowness() * share_of_time
        return try_task(runner, task, suite.checks[task], seconds)


def _is_named(mistake: KnownMistake, advice: Verdict | None) -> bool:
    return advice is not None and mistake.advice in ("", advice.text)


def _misnamed(advice: Verdict | None) -> str:
    instead = (
        f"but by {say([advice])!r}" if advice else "as no wrong result or general rule shows it"
    )
    return f"is not named by its own advice, {instead}"


def _losses(results: ExerciseResult) -> str:
    """The first task that lost marks, with its first failed check in full."""
    for task, result in results.items():
        if result.status != "passed":
            details = (check.detail for check in result.checks if check.outcome == "failed")
            return f"{task}: {say(result.verdicts)}\n{next(details, '')}"
    return ""
