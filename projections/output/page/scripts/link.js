// The link holds who is reading and where: #me=Red&entry-204. The browser remembers the name for next week's file.
import { DATA, PLAYERS, announce, reader } from "./data.js";

const STORED = `campaign ${DATA.campaign}`;

function readLink() {
  const parts = new URLSearchParams(location.hash.slice(1));
  return { name: parts.get("me"), target: [...parts.keys()].find((key) => key !== "me") };
}

function linkTo(target) {
  return `#${[reader.me && `me=${encodeURIComponent(reader.me.name)}`, target].filter(Boolean).join("&")}`;
}

// A private window, or a chat app's viewer, may refuse to keep anything.
export function ifAllowed(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function sit(player, target) {
  reader.me = player ?? null;
  ifAllowed(() => history.replaceState(null, "", linkTo(target)));
  ifAllowed(() => localStorage.setItem(STORED, player?.id ?? ""));
  announce("reader");
}

function reveal(target) {
  for (const each of document.querySelectorAll(".linked")) each.classList.remove("linked");
  const element = target && document.getElementById(target);
  if (!element) return;
  announce("leaving");
  element.closest("details")?.setAttribute("open", "");
  element.classList.add("linked");
  element.scrollIntoView();
}

export function followLink() {
  const { name, target } = readLink();
  const named = PLAYERS.find((each) => each.name.toLowerCase() === name?.toLowerCase());
  const player = named ?? reader.me ?? PLAYERS.find((each) => each.id === ifAllowed(() => localStorage.getItem(STORED)));
  if (player && player !== reader.me) sit(player, target);
  reveal(target);
}

addEventListener("hashchange", followLink);
document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href^='#']")?.getAttribute("href").slice(1);
  if (!target) return;
  event.preventDefault();
  ifAllowed(() => history.pushState(null, "", linkTo(target)));
  reveal(target);
});
