// The orders that the reader has picked, as one message to copy. The rules wrote every part of each.
import { DATA, PLAYERS, WORDS, announce, onNews } from "./data.js";
import { all, button, make, one } from "./dom.js";

export const basket = { orders: [] };

// `target` is the number of a tile or a player, if the offer takes one.
export function compose(offer, target) {
  const slot = slotOf(offer, target);
  const before = basket.orders.find((each) => each.slot === slot);
  const kept = offer.takes === "tiles" ? (before?.targets ?? []) : [];
  const targets = target === undefined ? [] : [...kept, target].slice(-(offer.most ?? 1));
  const order = { offer, slot, targets, typed: offer.takes === "amount" ? [offer.most] : [] };
  basket.orders = [...basket.orders.filter((each) => each !== before), order];
  showBasket();
}

// A second move of an army, or a second result of a game, takes the place of the first.
function slotOf(offer, target) {
  if (offer.slot === "result") return `result ${target}`;
  return offer.slot ?? offer;
}

// The word after an amount may bend with it. The page has it for a sample of each kind of number.
function tailOf(offer, [amount]) {
  const kindOf = (number) => new Intl.PluralRules(document.documentElement.lang).select(number);
  return Object.entries(offer.tails ?? {}).find(([sample]) => kindOf(sample) === kindOf(amount))?.[1] ?? offer.tail;
}

function lineOf({ offer, targets, typed }) {
  const words = targets.map((at) => (offer.takes === "opponent" ? PLAYERS[at].word : DATA.map.words[at] ?? DATA.map.tiles[at]));
  const complete = typed.length === (offer.scored ? 2 : 1) && !typed.includes("");
  return [offer.head, ...words, complete && typed.join("-"), tailOf(offer, typed)].filter(Boolean).join(" ");
}

function writeOrders() {
  const inOrder = [...basket.orders].sort((first, second) => Boolean(first.offer.last) - Boolean(second.offer.last));
  one("#orders").textContent = inOrder.map(lineOf).join("\n");
  one("#orders").scrollTop = one("#orders").scrollHeight;
  one("#copied").textContent = WORDS.paste;
}

function blank(label, value, limits) {
  const input = Object.assign(make("input"), { type: "number", inputMode: "numeric", value, ...limits });
  return make("label", label, input);
}

function blanksOf({ offer, typed }) {
  if (offer.takes === "amount") return [blank(`${WORDS.amount} (1–${offer.most})`, typed[0], { min: 1, max: offer.most })];
  const scores = offer.scored ? [WORDS.ownScore, WORDS.theirScore] : [];
  return scores.map((label, at) => blank(label, typed[at] ?? "", { min: 0, step: "any" }));
}

function showBasket() {
  one("#basket").hidden = !basket.orders.length;
  one("#blanks").replaceChildren(...basket.orders.slice(-1).flatMap(blanksOf));
  writeOrders();
  announce("basket");
}

// What was typed stays within the offer: an amount that the player has, or a score that isn't negative.
one("#blanks").addEventListener("input", () => {
  const order = basket.orders.at(-1);
  const within = (input) => Math.min(order.offer.most, Math.max(1, Math.floor(input.value)));
  const score = (input) => (input.value && input.validity.valid ? String(input.valueAsNumber) : "");
  order.typed = all("#blanks input").map(order.offer.scored ? score : within);
  writeOrders();
});

// A page that is opened as a file may have no clipboard but the old one, or none.
async function copyOrders() {
  getSelection().selectAllChildren(one("#orders"));
  try {
    await navigator.clipboard.writeText(one("#orders").textContent);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

export function offerButton(offer, target, ...label) {
  const aims = target === undefined && offer.takes?.startsWith("tile");
  const pick = () => (aims ? announce("aim", { offer }) : compose(offer, target));
  return button(aims ? ".aims" : "", pick, label.length ? label : offer.label);
}

one("#copy").addEventListener("click", async () => {
  one("#copied").textContent = (await copyOrders()) ? WORDS.copied : WORDS.selected;
});
one("#drop").addEventListener("click", () => {
  basket.orders.pop();
  showBasket();
});
onNews("reader", () => {
  basket.orders = [];
  showBasket();
});
