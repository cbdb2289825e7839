"""What a reader does with a page."""

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

CUT_OFF = """
return [...document.querySelectorAll("body *:not(.pixels, .pixels *, script, noscript)")].filter((node) =>
  node.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
  (getComputedStyle(node).overflowX !== "visible" && node.scrollWidth > node.clientWidth + 1)
).map((node) => node.outerHTML.slice(0, 100))
"""


class Reader:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, path, fragment=""):
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + fragment)
        self.run("window.errors = []; addEventListener('error', (event) => errors.push(event.message))")

    def errors(self):
        """Of scripts; and in Chromium also those while loading, and requests that the page's policy blocked."""
        logged = self.driver.get_log("browser") if self.driver.name == "chrome" else []
        return self.run("return window.errors ?? []") + logged

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
        inner_width, inner_height = self.run("return [innerWidth, innerHeight]")
        self.driver.set_window_size(2 * width - inner_width, 2 * height - inner_height)

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.wait(lambda: self.all(selector))[0]

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)", selector)

    def reads(self, selector, text):
        """Waits until the first such element holds the text."""
        return self.wait(lambda: text in "".join(self.texts(selector)[:1]))

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'center'})", self.one(selector))
        self.one(selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self.driver.switch_to.active_element

    def paste(self):
        self.run("document.body.append(document.createElement('textarea'))")
        self.one("textarea").send_keys(Keys.CONTROL, "v")
        return self.wait(lambda: self.run("return document.querySelector('textarea').value"))

    def on_screen(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((node) => node.getBoundingClientRect().bottom <= innerHeight).map((node) => node.innerText)"""
        return self.run(script, selector)

    def cut_off(self):
        return self.run(CUT_OFF)
