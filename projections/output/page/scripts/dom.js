// Elements are built from text alone, so that nobody's name is ever read as markup.
export const one = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const given = (parts) => parts.flat(3).filter(Boolean);

// make("p.note", "Some words")
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...given(children));
  return element;
}

export function button(kind, action, ...children) {
  const element = make(`button${kind}`, ...children);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

export function crest(player) {
  const element = make(player.letter.length > 1 ? "span.crest.pair" : "span.crest", player.letter);
  element.style.background = player.colour;
  element.ariaHidden = "true";
  return element;
}

// Lists the players for a choice, in the order in which a reader would look for them.
export function addNames(select, players) {
  const sorted = [...players].sort((first, second) => first.name.localeCompare(second.name));
  select.append(...sorted.map((player) => new Option(player.name, player.seat)));
}
