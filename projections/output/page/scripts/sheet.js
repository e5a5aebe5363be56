// The sheet at the foot of the screen, which answers a tap on a tile or a player.
import { announce, onNews } from "./data.js";
import { given, one } from "./dom.js";

const sheet = one("#sheet");
let opener = null;

export function openSheet(kind, ...parts) {
  announce("sheet");
  if (!sheet.contains(document.activeElement)) opener = document.activeElement;
  sheet.className = kind;
  sheet.lastChild.replaceChildren(...given(parts));
  sheet.hidden = false;
  sheet.scrollTop = 0;
}

export const enterSheet = () => sheet.focus({ preventScroll: true });

export function closeSheet() {
  if (sheet.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  sheet.hidden = true;
  announce("sheet");
}

one("#close").addEventListener("click", closeSheet);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
onNews("leaving", closeSheet);
onNews("reader", closeSheet);
onNews("basket", closeSheet); // or it would offer the same order again
