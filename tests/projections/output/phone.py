"""A player's fingers on the page."""

from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlparse
from urllib.request import url2pathname

_TILES = "JSON.parse(document.getElementById('data').textContent).map.tiles"


class Box(NamedTuple):
    middle: complex
    width: float


class Phone:
    def __init__(self, page):
        self.page, self.trouble, self.address = page, [], ""
        self.screen = page.context.new_cdp_session(page)
        page.set_default_timeout(5_000)
        page.on("console", lambda message: self.trouble.append(message.text))
        page.on("pageerror", lambda error: self.trouble.append(error))
        page.on("request", lambda sent: sent.url.startswith(self.address) or self.trouble.append(sent.url))

    def open(self, address, link):
        """A link to the page that is open would only scroll it."""
        again, self.address = self.address == address, address
        if again:
            self.page.evaluate("link => history.replaceState(null, '', link || '#')", link)
            self.page.evaluate("history.scrollRestoration = 'manual'")
        self.page.reload() if again else self.page.goto(address + link)
        return self.page

    def put_away(self):
        self.page.evaluate("localStorage.clear()")
        self.page.emulate_media(media="null", color_scheme="null")
        trouble, self.trouble = self.trouble, []
        return trouble

    def box(self, tile):
        shapes = "#drawing > g:not([display=none]) .tiles"
        find = f"document.querySelector(`{shapes} [data-tile='${{{_TILES}.indexOf(name)}}']`)"
        box = self.page.evaluate(f"name => {find}.getBoundingClientRect().toJSON()", tile)
        return Box(complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), box["width"])

    def in_frame(self, tile):
        frame, at = self.page.locator("#board").bounding_box(), self.box(tile).middle
        return 0 < at.real - frame["x"] < frame["width"] and 0 < at.imag - frame["y"] < frame["height"]

    def marked(self, kind):
        script = f"all => all.map(each => {_TILES}[each.dataset.tile])"
        return set(self.page.locator(f".marks .{kind}").evaluate_all(script))

    def _touch(self, *moments):
        """Each moment is where the fingers are. They lift after the last."""
        for at, fingers in enumerate([*moments, ()]):
            kind = "touchEnd" if not fingers else "touchMove" if at else "touchStart"
            points = [{"x": each.real, "y": each.imag, "id": finger} for finger, each in enumerate(fingers)]
            self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(self, selector):
        """Lighter than Playwright's own, which waits for the screen to stand still."""
        spot = """each => {
            const hit = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
            const covered = () => !each.contains(document.elementFromPoint(...hit(each.getClientRects()[0])));
            if (covered()) each.scrollIntoView({ block: "center" });
            return covered() ? null : hit(each.getClientRects()[0]);
        }"""
        self.page.touchscreen.tap(*self.page.eval_on_selector(selector, spot))

    def showing(self, selector):
        script = "all => [...document.querySelectorAll(all)].filter(each => each.checkVisibility()"
        return self.page.evaluate(f"{script} && each.getBoundingClientRect().width).length", selector)

    @contextmanager
    def without_scripts(self):
        self.screen.send("Emulation.setScriptExecutionDisabled", {"value": True})
        yield
        self.screen.send("Emulation.setScriptExecutionDisabled", {"value": False})

    def tap_map(self, at):
        self._touch([at])
        self.page.evaluate("new Promise(done => setTimeout(done, 290))")  # for a second tap

    def tap_tile(self, tile):
        self.tap_map(self.box(tile).middle)
        opened = "name => !sheet.hidden && sheet.querySelector('h3').textContent.startsWith(name)"
        assert self.page.evaluate(opened, tile)

    def pick_tile(self, tile):
        """A tap that completes an order opens no sheet, whose button would give the order again."""
        self.tap_map(self.box(tile).middle)
        assert self.page.locator("#sheet").is_hidden()

    def tap_shield(self, tile, number):
        box = self.page.locator(f"[data-at={tile}]:visible > g:has(text:text-is('{number}'))").bounding_box()
        self.tap_map(complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def type_in(self, row, *numbers):
        boxes = self.page.locator("#lines > li").nth(row).locator("input")
        for at, number in enumerate(numbers):
            boxes.nth(at).fill(number)

    def copy(self):
        self.tap("#copy")
        self.page.wait_for_selector("#copy", state="hidden")
        return self.paste()

    def double_tap(self, tile):
        """The page's clock stands still, or on a busy machine these would be two taps."""
        at = self.box(tile).middle
        self.page.evaluate("window.setTimeout = () => 0; 0")
        self._touch([at])
        self._touch([at])

    def pinch(self, tile, factor):
        at = self.box(tile).middle
        self._touch(*([at - 30 * each, at + 30 * each] for each in (1, (1 + factor) / 2, factor)))

    def drag(self, tile, by):
        at = self.box(tile).middle
        self._touch([at], [at + by / 2], [at + by])

    def file_size(self):
        return Path(url2pathname(urlparse(self.address).path)).stat().st_size

    def orders(self):
        return self.page.text_content("#orders")

    def paste(self):
        field = self.page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
        field.press("ControlOrMeta+V")
        pasted = field.input_value()
        field.evaluate("field => field.remove()")
        return pasted

    def overflowing(self):
        script = "all => all.filter(each => each.scrollWidth > Math.min(each.clientWidth, 375)).length"
        return self.page.locator("html, .scroll").evaluate_all(script)
