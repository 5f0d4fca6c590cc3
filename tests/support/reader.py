"""Someone who reads the lessons' pages in a browser."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

_FAULTS = r"""async () => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  document.body.offsetWidth;
  await document.fonts.ready;
  const faults = [], all = (selector) => [...document.querySelectorAll(selector)];
  for (const box of [document.documentElement, ...all("main")])
    if (box.scrollWidth > box.clientWidth) faults.push(`${box.tagName} is too wide`);
  for (const picture of all("img"))
    if (!picture.naturalWidth || !picture.alt) faults.push(`bad picture ${picture.src}`);
  if (all("math").length && ![...document.fonts].some((font) => font.status === "loaded"))
    faults.push("no maths font");
  const copy = document.body.cloneNode(true);
  copy.querySelectorAll("pre, code:not(.broken)").forEach((each) => each.remove());
  faults.push(...(copy.textContent.match(/\\[a-zA-Z]+|\$(?!\d)|[_^]\{|\*\*|`|\]\(/g) ?? []));

  const light = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const paper = (box) => {
    const colour = getComputedStyle(box).backgroundColor;
    return colour.endsWith(", 0)") ? paper(box.parentElement) : colour;
  };
  for (const box of all("body :is(p, a, td, summary, math, code, span:not(.w))")) {
    const ratio = light(getComputedStyle(box).color) / light(paper(box));
    if (Math.max(ratio, 1 / ratio) < 4) faults.push(`faint ${box.outerHTML.slice(0, 60)}`);
  }
  return faults;
}"""


class Reader:
    def __init__(self, page):
        self.page, self.trouble = page, []
        page.on("pageerror", lambda error: self.trouble.append(str(error)))
        page.on("requestfailed", lambda request: self.trouble.append(request.url))

    def open(self, path):
        self.page.goto(path.as_uri())
        return self.page

    def faults(self, width=360, scheme="dark"):
        """What is wrong with the open page, with every answer unfolded."""
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.emulate_media(color_scheme=scheme)
        return self.page.evaluate(_FAULTS)

    def walk(self, start):
        """Open each page that links lead to. Every link must lead to a file, and to its anchor."""
        pages, anchors, wanted = [start], {}, set()
        for path in pages:
            self.open(path)
            yield path
            anchors[path] = {"", *self._all("[id]", "id")}
            for address in map(urlsplit, self._all("a[href]", "href")):
                if address.scheme == "file":
                    target = Path(unquote(address.path))
                    assert target.is_file(), (path, target)
                    if target.suffix == ".html":
                        wanted.add((target, unquote(address.fragment)))
                        pages += [target] * (target not in pages)
        assert [each for each in wanted if each[1] not in anchors[each[0]]] == []

    def _all(self, selector, key):
        return self.page.eval_on_selector_all(selector, f"all => all.map(each => each.{key})")
