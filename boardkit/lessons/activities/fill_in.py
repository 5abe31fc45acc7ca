"""What trees, Venn diagrams and scales share: a diagram with blanks, each marked as a question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from importlib.resources import files

from boardkit.engine.words import counted
from boardkit.lessons.activities.checked import Checked, Fault
from boardkit.lessons.activities.question import Question
from boardkit.lessons.answers.marking import Judgement
from boardkit.lessons.assessment import Miss
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.records import FillInRecord
from boardkit.lessons.stacking import stacked

STYLE = (files("boardkit.lessons") / "static" / "diagram.css").read_text(encoding="utf-8")

BoxFor = Callable[[str], str]  # the HTML for the blank of this name


@dataclass(frozen=True)
class Blank:
    question: Question
    written: str  # its answer as a pupil would write it, such as "2/6"


def text_box(name: str) -> str:
    return f'<input class="bk-blank" aria-label="{escape(name)}" maxlength="60" autocomplete="off">'


def paper_box(_: str) -> str:
    return '<span class="bk-blank"></span>'


@dataclass(frozen=True, eq=False, repr=False)
class FillIn(Checked[FillInRecord]):
    heading = "Fill it in"
    record_type = FillInRecord

    # What each kind writes

    def make_blanks(self) -> dict[str, Blank]:
        """By name, in the order in which to fill them in."""
        raise NotImplementedError

    def diagram(self, box: BoxFor) -> str:
        raise NotImplementedError

    def conclusion(self) -> str:
        """What the finished diagram shows."""
        return ""

    def reply_to(self, faults: list[str], first: Judgement) -> str:
        """One blank at a time, since a later answer often rests on an earlier one."""
        others = f" Then check {counted(len(faults) - 1, 'more answer')}." * (len(faults) > 1)
        return f"Look again at “{faults[0]}”. {first.reply.removeprefix('Not yet. ')}{others}"

    # The workings

    @cached_property
    def blanks(self) -> dict[str, Blank]:
        return self.make_blanks()

    @property
    def answers(self) -> dict[str, str]:
        return {name: blank.written for name, blank in self.blanks.items()}

    def basis(self) -> object:
        return list(self.answers.values())

    def judged(self, answers: Mapping[str, str]) -> dict[str, Judgement]:
        """Each blank that has been filled in."""
        given = ((name, answers.get(name, "").strip()) for name in self.blanks)
        return {name: self.blanks[name].question.judge(text) for name, text in given if text}

    def shown_with(self) -> object:
        return list(self.blanks)

    def fault_in(self, given: dict[str, str], before: dict[str, str] | None) -> Fault | None:
        judged = self.judged(given)
        if faults := [name for name, it in judged.items() if it.verdict != "right"]:
            wrong = (name for name in faults if judged[name].verdict == "wrong")
            miss = next((self._miss(name, given[name], judged[name]) for name in wrong), None)
            return Fault(self.reply_to(faults, judged[faults[0]]), judged[faults[0]].verdict, miss)
        if empty := [name for name in self.blanks if name not in judged]:
            so_far = f"{counted(len(judged), 'answer')} right so far. " * bool(judged)
            reply = f"{so_far}Still to do: {len(empty)}. The next is “{empty[0]}”."
            is_stuck = not given or given == before
            return Fault(reply, miss=Miss("nothing new") if is_stuck else None)
        return None

    def left_in(self, record: FillInRecord) -> dict[str, str]:
        return record.answers

    def post_mortem(self, given: dict[str, str]) -> Fault:
        judged = self.judged(given)
        faults = [name for name, it in judged.items() if it.verdict != "right"]
        score = f"You had {len(judged) - len(faults)} of the {len(self.blanks)} right."
        if not faults:
            return Fault(score, "wrong", Miss("not finished"))
        miss = self._miss(name := faults[0], given[name], judged[name])
        said = f"{score} You gave {given[name]} for “{name}”. {miss.slip}"
        return Fault(said.strip(), "wrong", miss)

    def _miss(self, name: str, text: str, judged: Judgement) -> Miss:
        return Miss(f"{name}: {text}", self.blanks[name].question.slip_in(judged))

    def praise(self, is_helped: bool) -> str:
        opening = "Here it is, filled in." if is_helped else "All right."
        return f"{opening} {self.conclusion()}".strip()

    def key(self) -> str:
        answers = " ".join(f"{name}: {answer}." for name, answer in self.answers.items())
        return f"{answers} {self.conclusion()}".strip()

    def typical_mistakes(self) -> list[tuple[str, str]]:
        """One example for each reply."""
        examples: dict[str, str] = {}
        for name, blank in self.blanks.items():
            for slip, reply in blank.question.typical_mistakes():
                examples.setdefault(reply, f"{slip} for “{name}”")
        return [(slip, reply) for reply, slip in examples.items()]

    def on_screen(self) -> str:
        return f"<style>{STYLE}</style>{self.figure(printed=False)}{self.diagram(text_box)}"

    def on_paper(self) -> str:
        return f"<style>{STYLE}</style>{self.figure(printed=True)}{self.diagram(paper_box)}"

    def on_slide(self) -> Slide:
        def answer_box(name: str) -> str:
            return f'<span class="bk-blank filled">{stacked(self.answers[name])}</span>'

        start, revealed = self.diagram(paper_box), self.diagram(answer_box)
        return Slide(self.figure(printed=False), start, revealed=revealed, answer=self.conclusion())
