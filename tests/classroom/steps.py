"""What teachers and pupils do by protocol."""

import io
import json
import uuid

import openpyxl


def choose_lesson(teacher, title):
    teacher.press("Projector")
    teacher.choose("Lesson", title)
    teacher.reads("predictions?")


def nickname(pupil):
    return pupil.reads(r"You are (\w+ \w+)")[1]


def is_saved(pupil):
    pupil.settle()
    return pupil.reads("✓ Saved")


def play_through(pupil, rolls):
    for _ in range(rolls):
        pupil.press("Roll")
        pupil.reads("rolled")
        pupil.press("Put the pieces back")
        pupil.reads("Everything is ready")
    pupil.press("Continue")


def predict_in_lesson_one(pupil, guess):
    play_through(pupil, 5)
    pupil.enter("Your guess", guess, "Lock it in")
    pupil.reads("Locked in")


def exported(teacher):
    """Every answer in the class's workbook."""
    teacher.press("Marks")
    return answers_in(teacher.download("Download marks")[1])


def answers_in(workbook):
    heads, *rows = openpyxl.load_workbook(io.BytesIO(workbook))["Answers"].values
    return [dict(zip(heads, row, strict=True)) for row in rows]


def upload(visitor, name, data):
    visitor.tell_browser({"upload": name}, [data])


def log_of(pupil):
    [log] = [it["value"] for _, it in pupil.shown() if "bk-log" in it.get("_dom_classes", ())]
    return json.dumps(log)


def open_table(host, *guests):
    host.press("Together")
    host.choose("Players", "2")
    host.press("Open a table")
    code = host.reads(r"Table code: (\w{4})")[1]
    for guest in guests:
        guest.press("Together")
        guest.enter("Table code", code.lower(), "Join")
    return code


def start_class(teacher, names=()):
    """Add a class, with any list, and teach it. Return the link that joins it."""
    name = f"Class {uuid.uuid4().hex[:6]}"
    teacher.press("Classes")
    teacher.enter("Name", name, "Add the class")
    teacher.reads(f"{name}: 0 pupils")
    if names:
        teacher.enter("Paste names here", "\n".join(names), "Read the names")
        teacher.press("Use this list")
        teacher.reads(f"{name}: {len(names)} pupil")
    teacher.press("Teach this class now", "Projector")
    code = teacher.reads(rf"and type (\w{{3}}) (\w{{3}}) .*joined {name}")
    return f"{teacher.origin}/join/{''.join(code.groups())}"
