// Folds the older turns and any very long one away, and lends entries to the sheet.
import { all, make } from "./dom.js";

const chapters = all("#story details");
for (const chapter of chapters) {
  chapter.open = chapter === chapters.at(-1) && chapter.querySelectorAll("li").length <= 100;
}
addEventListener("beforeprint", () => {
  for (const each of all("details")) each.open = true;
});

export function quoteEntry(entry) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  copy.classList.remove("linked");
  copy.dataset.turn = entry.closest("details")?.dataset.turn ?? -1;
  copy.firstChild.append(make("small", entry.closest("[data-when]").dataset.when));
  return copy;
}
