"""What teachers and pupils do by protocol."""

import csv
import io
import json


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
        pupil.press("Start again")
        pupil.reads("at its start")
    pupil.press("Continue")


def predict_in_lesson_one(pupil, guess):
    play_through(pupil, 5)
    pupil.enter("Your guess", guess, "Lock it in")
    pupil.reads("Locked in")


def exported(teacher):
    teacher.press("Classes and files")
    text = teacher.download("Export CSV")[1].decode()
    assert text.startswith("\ufeffnickname,")
    return list(csv.DictReader(io.StringIO(text[1:])))


def upload(visitor, name, data):
    *_, link, _for_homework = (name for name, it in visitor.shown() if "upload_bytes" in it)
    visitor.tell(link, {"method": "custom", "content": {"upload": name}}, [data])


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


def start_class(teacher):
    """Return the link that joins it."""
    teacher.press("Projector")
    code = r"and type (\w{3}) (\w{3})"
    old = teacher.reads(code)[0]
    teacher.press("Classes and files")
    teacher.enter("Name", f"After {old[-7:]}", "Start a new class")
    teacher.press("Projector")
    teacher.until(lambda: "and type" in (now := teacher.words()) and old not in now, "a new code")
    return f"{teacher.origin}/join/{''.join(teacher.reads(code).groups())}"
