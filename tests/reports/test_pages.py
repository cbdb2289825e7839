"""report.html and the page of `compare`, opened from files in Chromium and Firefox."""

from folders import CLEANED, cts, finding_of, synthesise
from selenium.webdriver.common.keys import Keys

CRASHED, HUNG, KEPT, FIXED = (f"Values.Range/{setter}" for setter in ("3sv", "2sv", "1i", "4d"))


def test_first_screen_says_what_the_change_broke(page, day):
    page.open(day / "after/report.html")
    assert "Against the baseline: 3 new defects, 1 fixed" in page.one("h1").text
    assert page.texts(".tile") == ["3 new", "1 fixed", "1 known"]
    assert "3 new, 1 fixed, 1 known" in (day / "after/terminal.txt").read_text()
    for state, run, case in ("new", "after", CRASHED), ("fixed", "before", FIXED), ("known", "before", KEPT):
        titles = page.on_screen(f"[data-state={state}] .title")
        assert finding_of(day / run, case)["title"] in map(str.strip, titles)


def test_crash_shows_its_signal_and_output_and_copies_as_a_bug_report(page, day):
    crash = finding_of(day / "after", CRASHED)
    page.open(day / "after/report.html", f"#finding={crash['name']}")
    assert "SIGSEGV" in page.one("h1").text
    assert "</script> no newline" in page.one(".output").text
    page.click(".actions button")
    report = page.paste()
    assert report.startswith("## Crash")
    for part in crash["calls"][-1], crash["reproducer"].strip(), "**Renderer:** llvmpipe", "no newline":
        assert part in report


def test_pixel_failure_is_magnified_and_marked(page, day):
    images = finding_of(day / "after", "Pixels.AllUnits")["images"]
    page.open(day / "after/report.html", f"#finding={finding_of(day / 'after', 'Pixels.AllUnits')['name']}")
    page.reads("figcaption", "RGB")
    expected, observed = (caption.split("RGB")[1] for caption in page.texts("figcaption")[:2])
    assert expected != observed
    assert f"x = {images['x']}," in page.one(".legend").text
    assert page.one(".pixels + .pixels .judged").size["width"] >= 12


def test_back_returns_to_the_filter_and_the_place(page, day):
    page.open(day / "after/report.html")
    page.click("#cases-section [data-name=Timeout]")
    page.click(".case summary .badge")
    page.run("arguments[0].scrollIntoView({block: 'center'})", page.one(".case[open] .facts a"))
    scrolled = page.run("return scrollY")
    page.click(".case[open] .facts a")
    page.reads("h1", finding_of(day / "after", HUNG)["title"])
    page.click(".rule a")
    page.reads(".standing", "violated")
    page.driver.back()
    page.driver.back()
    assert page.one(".case[open] summary code").text == HUNG
    assert page.run("return scrollY") == scrolled > 0
    page.driver.refresh()
    assert page.texts(".case summary code") == [HUNG]


def test_addresses_may_be_encoded_or_wrong(page, day):
    page.open(day / "after/report.html", "#case=Values%2ERange%2F3sv")
    assert page.one("h1").text == CRASHED
    for kind in "case", "finding", "rule", "entry":
        page.run(f"location.hash = '#{kind}=no%such-{kind}'")
        page.reads("h1", f"no%such-{kind}")
        assert "This page has no" in page.one("article").text


def test_one_search_covers_everything(page, day):
    kept = finding_of(day / "before", KEPT)
    page.open(day / "after/report.html")
    for query, section, found in (
        ("glMultiTexCoord2sv", "matrix", "glMultiTexCoord2svARB"),
        ("glMultiTexCoord2sv", "cases", HUNG),
        (kept["name"], "findings", kept["title"]),
        (kept["rule"], "rules", "violated"),
        ("NEWLINE 3sv", "cases", "The driver printed"),
    ):
        page.one("nav input").send_keys(query)
        page.reads(f"#{section}-section", found)
        page.driver.back()
        page.reads("h1", "Against the baseline")
    assert page.press("/").tag_name == "input"


def test_table_shows_a_crash_and_a_timeout_as_such(page, day):
    page.open(day / "after/report.html", "#matrix")
    cell = "td a[href='#entry=glMultiTexCoord{}&check=Values']".format
    cells = {setter: page.one(cell(setter)) for setter in ("3sv", "2sv", "2f")}
    assert [node.get_attribute("title").split()[-1] for node in cells.values()] == ["Crash", "Timeout", "Pass"]
    assert len({node.text for node in cells.values()}) == 3
    page.run("arguments[0].focus()", cells["2sv"])
    page.press(Keys.ARROW_DOWN, Keys.ARROW_UP, Keys.ENTER)
    page.reads("article tbody", HUNG)


def test_unfinished_run_shows_what_it_never_reached(page, day, tmp_path):
    (tmp_path / "results.jsonl").write_text((day / "after/results.jsonl").read_text().splitlines()[0] + "\n")
    assert cts("report", tmp_path).returncode == 2
    page.open(tmp_path / "report.html")
    assert "Incomplete" in page.one("h1").text
    assert "unfinished" in page.one(".verdict").text and "held" not in page.one(".verdict").text
    assert page.one("td a[href='#entry=glMultiTexCoord3sv&check=Values']").get_attribute("title").endswith("Missing")
    assert page.one("td a[href='#entry=glMultiTexCoord3sv&check=Pixels']").text == "?"


def test_comparison_leads_from_a_regression_to_its_calls(page, day):
    page.open(day / "compare.html")
    assert page.texts(".tile") == ["3 new", "1 fixed", "1 known"]
    assert [text[1:].strip() for text in page.texts("#findings-section td:last-child .badge")] == ["new"] * 3 + [
        "fixed"
    ]
    page.click(f"#cases-section a[href='#case={CRASHED}&run=1']")
    page.reads("h1", CRASHED)
    assert page.texts(".standing h2") == ["after", "before"]
    page.click(".facts a[href^='#finding']")
    page.reads("h1", "SIGSEGV")
    assert "glMultiTexCoord3sv" in page.one(".calls").text
    assert "--replay" in page.one(".command").text
    assert page.texts(".links a") == [CRASHED]
    page.open(day / "compare.html", f"#finding={finding_of(day / 'before', FIXED)['name']}")
    assert "glMultiTexCoord4d" in page.one(".run .calls").text


def test_narrow_window_and_paper_lose_nothing(page, day, synthetic):
    page.resize(800, 800)
    for path in day / "after/report.html", day / "compare.html", synthetic / "report.html":
        page.open(path)
        page.run("dispatchEvent(new Event('beforeprint'))")
        assert page.all("details.finding:not([open]), .more:not([hidden])") == []
        assert page.cut_off() == []
    page.run("dispatchEvent(new Event('afterprint'))")
    assert (len(page.all(".finding[open]")), len(page.all(".case"))) == (1, 50)


def test_outside_text_stays_text(page, synthetic):
    page.open(synthetic / "report.html")
    assert page.one(".renderer").text == CLEANED
    assert page.driver.title.startswith("Does not conform: </script>")
    assert page.all("img") == []
    assert page.texts(".finding .value.bad mark") == ["8", "9", "10"]
    page.click(".actions button")
    heading, _, fence = page.paste().splitlines()[:3]
    assert r"\<img src=x" in heading
    assert fence == "````c"


def test_theme_button_switches(page, synthetic):
    page.open(synthetic / "report.html")
    before = page.one("body").value_of_css_property("background-color")
    page.click("#theme")
    assert page.one("body").value_of_css_property("background-color") != before


def test_large_report_builds_only_what_is_shown(page, tmp_path):
    synthesise(tmp_path, "--scale", "5", "--fail-every", "1")
    page.open(tmp_path / "report.html")
    assert page.one("#cases-section .count").text == "5,000 of 5,000 cases"
    assert page.run("return document.querySelectorAll('*').length") < 15_000
    page.click("#cases-section .more")
    assert len(page.all(".case")) == 300
