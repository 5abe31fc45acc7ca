"""What Home, Learn and Teach say, and who may see them."""

import random
import re

import boardkit as bk
from boardkit.front import pages
from boardkit.games.registry import leaflet_for
from boardkit.lessons.loading import load
from tests.lessons.keys import IN_TEACHING_ORDER
from tests.protocol import Visitor


def test_only_the_teacher_reaches_the_keys(teacher, visit):
    pupil, origin = visit(teacher.link), teacher.server.origin
    for path in ("/home", "/learn"):
        page = pupil.get(origin + path)
        assert page.status_code == 200
        assert not re.search(r'href="/(teach|pack|make)', page.text)
        assert Visitor().get(origin + path).status_code == 403
        assert "#class=" not in page.text
    teach = teacher.get(f"{origin}/teach").text
    assert re.search(r'href="/teacher#class=\w+"', teach)
    links = re.findall(r'href="(/pack/04[^"]*)"', teach)
    assert len(links) == 4
    for path in ("/teach", *links, "/pack/13-two-dice-plan.html"):
        assert teacher.get(origin + path).status_code == 200
        assert pupil.get(origin + path).status_code == 403
    for visitor, path in ((teacher, "/pack/index.html"), (Visitor(), "/home")):
        assert '<header class="boardkit-header">' in visitor.get(origin + path).text


def test_every_how_to_in_teach_has_a_picture_and_no_dead_link(teacher):
    origin = teacher.server.origin
    names = re.findall(r'href="/pack/(how-to-[^"]*)"', teacher.get(f"{origin}/teach").text)
    shown = {name: teacher.get(f"{origin}/pack/{name}").text for name in names}
    assert "(see it.md in boardkit's manual)" in shown["how-to-classroom.html"]
    for page in shown.values():
        article = page.partition("<article>")[2]
        assert '<img src="data:image/png;base64,iVBOR' in article
        for name, heading in re.findall(r'href="([^"#]*)#?([^"]*)"', article):
            assert f'id="{heading or "how-to"}"' in shown[name]


def test_a_lesson_is_found_by_its_name(app_url):
    for name in ("two-dice", "13-two-dice.ipynb"):
        found = Visitor().get(f"{app_url}lessons/{name}", allow_redirects=False)
        assert found.headers["Location"] == "/lessons/04-two-dice.ipynb"


def test_a_chapter_counts_the_steps_that_its_lesson_has():
    for file in IN_TEACHING_ORDER:
        assert pages.Chapter(1, file).steps == len(load(file).steps)


def test_first_games_say_each_rule():
    leaflet, tips = leaflet_for(bk.Wahoo()), set()
    for seed in random.Random(1).sample(range(1000), 10):
        game = bk.Game(leaflet.first_rules, bots="random", seed=seed)
        while not game.state.is_over:
            game.step()
            tips.add(leaflet.tip(game.state))
    for rule in ("bring a marble in", "roll again", "Land on it", "star", "home row", "New game"):
        assert any(rule in it for it in tips)
