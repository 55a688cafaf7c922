"""Lessons, puzzles, the field guide, breeding, the arena and clips."""

import subprocess

from driver import SMALL, tidepool


def test_a_lesson_outlasts_reloads_and_its_result_is_collected_as_on_the_command_line(fresh, tmp_path):
    tab = fresh().go("lesson=selection")
    tab.click("Max", "First one", "Pick one for me", "Run it")
    tab.settle("shown.cycle == 600")
    tab.page.reload()
    tab.click("Max", "Do it for me", "Run it")
    tab.type_in("Your answer", "<b>It depends</b>")
    tab.settle("shown.cycle == 1200")
    tab.page.reload()
    tab.label("<b>It depends</b>")
    tab.click("Done")
    tab.type_in("Your name", "Ada")
    result = tab.download(tmp_path, "Save my result")
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    collected = tidepool("lesson", "collect", tmp_path, "--out", tmp_path / "class.html")
    assert (collected["results"], collected["skipped"]) == (1, 1)

    teacher = fresh().go(f"{SMALL}&cycle=0")
    teacher.click("Menu", "Lessons and puzzles", "Collect a class")
    teacher.drop(result, tmp_path / "photo.jpg")
    teacher.label("Skipped photo.jpg")
    gradebook = teacher.download(tmp_path, "Save the gradebook").read_text()
    assert gradebook == (tmp_path / "class.csv").read_text() and "First one" in gradebook


def test_a_teachers_link_gives_each_student_the_lesson_on_their_own_seed(fresh, site, tmp_path):
    def lesson(*arguments):
        return subprocess.check_output(["tidepool", "lesson", *arguments], text=True, cwd=tmp_path)

    (tmp_path / "mine.ron").write_text(lesson("show", "drift").replace('title: "Drift', 'title: "Our ponds'))
    students = [fresh().follow(lesson("link", "mine.ron", "--page", site).strip()) for _ in range(2)]
    for tab in students:
        tab.label("Our ponds")
    assert students[0].page.title() != students[1].page.title()


def test_a_solved_puzzle_is_a_link_that_replays(fresh):
    tab = fresh().go("lesson=gate")
    tab.click("Max", "Erase")
    for key in "[[[[[[[]":
        tab.key(key)
    tab.key("ArrowRight")
    tab.rest("status.cycle == 2")
    tab.click_at(tab.on_screen(14.5, 12.5))
    tab.click("Run it", "Copy a link to this solution")
    tab.label("Copied a link")
    fresh().follow(tab.page.evaluate("navigator.clipboard.readText()")).label("Solved!")


def test_a_family_is_collected_and_a_bred_genome_is_entered_in_the_arena(tab):
    tab.go("preset=tsg&scale=0.2&seed=1&cycle=300").hash_at(300)
    tab.click("Field guide")
    dates = "it.labels.findIndex(label => label.text.includes(' alive, from cycle'))"
    tab.click(tab.wait(f"it.labels[{dates} - 1]")["text"], "Rename")
    tab.page.keyboard.type("Speedy\n")
    tab.click("Collect")
    tab.label("Kept “Speedy”")
    tab.key("Escape")
    tab.click("Sandbox", "Breeding", "Young 1", "Young 2", "Cross the two", "Young 3", "Save to library")
    tab.click("Sandbox", "Arena", "Speedy", "Wader", "Run the contest")
    tab.control("Another contest")
    assert {tab.label(f"{rank}. ")["text"][3:] for rank in (1, 2)} == {"Speedy", "Wader"}


def test_a_clip_is_downloaded_as_a_gif(tab, tmp_path):
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    assert tab.download(tmp_path, "View", "Save a clip", "Save as a GIF").read_bytes().startswith(b"GIF89a")
