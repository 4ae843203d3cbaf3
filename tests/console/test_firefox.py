"""A whole day in Firefox, with the system's own clipboard."""

import subprocess
import sys

import forum_pages
import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 60
# Anything but the console goes to a proxy that is not there.
OFFLINE = {"network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": 9}


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def control(self, words):
        return self.driver.find_element(By.XPATH, f"//*[self::a or self::button][contains(., '{words}')]")

    def leading_on(self, act):
        old = self.driver.find_element(By.TAG_NAME, "html")
        act()
        wait = WebDriverWait(self.driver, PATIENCE)
        wait.until(staleness_of(old))
        wait.until(lambda driver: driver.execute_script("return document.readyState") == "complete")

    def press(self, words):
        self.leading_on(lambda: self.control(words).send_keys(Keys.ENTER))

    def with_control(self, letter):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(letter).key_up(Keys.CONTROL).perform()

    def paste(self, tmp_path, posts, first):
        """Copies a forum's page in another tab."""
        file, console = tmp_path / "thread.html", self.driver.current_window_handle
        file.write_text(forum_pages.page(posts, "xenforo2", first), encoding="utf-8")
        self.driver.switch_to.new_window("tab")
        self.driver.get(file.as_uri())
        self.driver.find_element(By.TAG_NAME, "h1").click()
        self.with_control("a")
        self.with_control("c")
        self.driver.close()
        self.driver.switch_to.window(console)
        self.driver.find_element(By.TAG_NAME, "h1").click()
        self.leading_on(lambda: self.with_control("v"))

    @property
    def words(self):
        return self.driver.find_element(By.TAG_NAME, "main").text


@pytest.fixture
def firefox(program, screen, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(program("geckodriver"))) as driver:
        yield Tab(driver)


def on_the_clipboard(kind):
    command = ["xclip", "-selection", "clipboard", "-out", "-target", kind]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=PATIENCE).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
def test_a_whole_day(gm, firefox, own_address, tmp_path):
    gm.sign_up("classic", "Ann:cop Bob:townie Cora:townie Marcus:goon Marcy:townie Eli:townie Fay:townie")
    firefox.driver.get(own_address)
    firefox.press("Deal the roles and start")
    firefox.control("Copy").click()
    assert "[b]Day 1 is open.[/b]" in on_the_clipboard("UTF8_STRING")
    firefox.control("Copy as rich text").click()
    assert "<b>Day 1 is open.</b>" in on_the_clipboard("text/html")
    firefox.press("Open the outbox")
    firefox.press("Mark all as sent")
    firefox.press("Go on")

    quoted = forum_pages.quote("xenforo2", "<b>Vote: Bob</b>")
    first = [("Ann", "<b>Vote: Bob</b>"), ("Bob", f"{quoted}Why me?"), ("Cora", "<b>Vote: Marc</b>")]
    firefox.paste(tmp_path, first, 1)
    firefox.press("Count for Marcy")
    assert gm.votes == {"Ann": "Bob", "Cora": "Marcy"}

    firefox.press("Thread")
    firefox.paste(tmp_path, [(name, "<b>Vote: Bob</b>") for name in ("Eli", "Fay", "Marcus")], 4)
    firefox.press("Day 1")
    firefox.press("Preview, and close Day 1")
    firefox.press("Close Day 1")
    assert "Night 1 is open." in firefox.words
    assert gm.out == {"Bob"}
