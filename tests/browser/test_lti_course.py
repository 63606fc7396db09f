"""A course on a platform that we did not write. It is on localhost and the game on 127.0.0.1: two sites."""

import re
import subprocess

from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible, press, text_on, type_out
from tests.support.live_site import GUESSGAME, wait_until
from tests.support.lms_platform import Platform


def register(operator, site, platform):
    printed = subprocess.check_output([*GUESSGAME, "operator-link"], env=site.environment, text=True)
    operator.goto(re.search(r"/invitation/\S+", printed)[0])
    operator.get_by_label("Name", exact=True).fill("Course Keeper")
    operator.get_by_label("Password", exact=True).fill("chalk and bits 1951")
    press(operator, "Create the account")
    expect(operator.locator(".recovery-code")).to_be_visible()
    operator.goto("/admin/games/lmsinvitation/add/")
    operator.get_by_label("Name").fill("Simulated LMS")
    operator.get_by_label("Addresses").fill(platform.url)
    press(operator, "Save")
    link = re.search(r"http\S+", operator.get_by_text("Paste this link").inner_text())[0]

    operator.goto(platform.url)
    operator.get_by_label("Registration link").fill(link)
    press(operator, "Register")
    operator.frame_locator("iframe").get_by_role("button", name="Continue").click()
    expect(operator.get_by_role("heading", name="A simulated LMS")).to_be_visible()


def open_from_frame(course, platform, user, item):
    course.goto(f"{platform.url}/open?user={user}&item={item}")
    with course.context.expect_page() as opened:
        course.frame_locator("iframe").get_by_role("link", name="Open the game").click()
    return opened.value


def play_next_round(page, site):
    page.locator("form[action$='/play/'] button").first.click()
    type_out(page, text_on(page, site), 0, 30)


def expect_after_sending(page, words):
    press(page, "Send what is missing now")
    expect(page.get_by_text("Sending.")).to_be_visible()

    def is_shown():
        page.wait_for_timeout(400)
        page.reload()
        return words in page.locator(".lms-grades").inner_text()

    wait_until(is_shown, f"the teacher reads {words!r}")


def test_a_course_registers_launches_sets_homework_and_gets_its_grade(new_page, live_site):
    with Platform() as platform:
        register(new_page(), live_site, platform)

        course = new_page()
        teacher = open_from_frame(course, platform, "teacher", "new")
        expect(teacher.get_by_label("Name")).to_have_value("Simulated Teacher")
        teacher.get_by_label("Name").fill("Simulated Lecturer")  # Another test on this site has that name.
        expect_accessible(teacher)
        press(teacher, "Create the account")
        teacher.get_by_label("Plan").select_option("taster")
        expect_accessible(teacher)
        press(teacher, "Set the homework")
        expect(teacher.get_by_text("go back to your course")).to_be_visible()
        expect(course.get_by_role("heading", name="Assignment added")).to_be_visible()
        homework = teacher.url
        teacher.go_back()
        expect(teacher).to_have_url(homework)

        student = open_from_frame(new_page(**PHONE), platform, "student", 0)
        expect(student).to_have_url(homework)
        play_next_round(student, live_site)
        wait_until(platform.grades, "the job sends the grade unasked")
        course.goto(platform.url)
        expect(course.get_by_role("listitem")).to_have_text("student, 0: 1/2")

        # With no frame it opens in place, and Back returns to the course.
        unframed = student.context.new_page()
        unframed.goto(platform.url)
        unframed.goto(platform.login_url("student", 0), wait_until="commit")
        expect(unframed).to_have_url(homework)
        unframed.go_back(wait_until="commit")
        assert unframed.url == f"{platform.url}/"
        unframed.close()

        platform.stop()
        student.goto(homework)
        play_next_round(student, live_site)
        teacher.get_by_role("link", name="Grades for the LMS").click()
        expect_after_sending(teacher, "could not be reached")
        expect(teacher.get_by_role("row", name="Simulated Student")).to_contain_text("Sent 1/2")
        expect_accessible(teacher)
        platform.start()
        for platform.mood, words in (
            ("slow", "took too long"),
            ("refusing", "HTTP 422"),
            ("well", "Sent 2/2"),
        ):
            expect_after_sending(teacher, words)

        # The request that timed out now arrives, after the later one.
        taken = dict(platform.gradebook)
        platform.release.set()
        course.reload()
        expect(course.get_by_role("listitem")).to_have_text("student, 0: 2/2")
        assert platform.gradebook == taken
