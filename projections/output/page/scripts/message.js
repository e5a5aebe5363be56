// The basket at the foot of the screen: a row for each order, boxes for its numbers, and the message to copy.
import { basket, keepBasket, setOrders, uncopied } from "./basket.js";
import { WORDS, onNews, reader } from "./data.js";
import { all, button, given, make, one } from "./dom.js";
import { amountOf, lineOf, pairsOf, problemOf } from "./lines.js";

// An action that changes a move goes before it, and holding the rest comes last.
function placeOf({ offer }) {
  if (offer.then) return 0;
  return offer.last ? 2 : 1;
}

const inOrder = (orders) => [...orders].sort((first, second) => placeOf(first) - placeOf(second));

// Each purse that the orders draw on, with their cost. Too much is no fault, as a win may yet pay for it.
function costs() {
  const times = (order) => (order.offer.takes === "amount" ? amountOf(order) : 1);
  return (reader.me?.purse ?? []).flatMap(([name, label, held]) => {
    const cost = basket.orders.reduce((sum, order) => sum + (order.offer.price?.[name] ?? 0) * times(order), 0);
    if (!cost) return [];
    const words = `${label}: ${held} − ${cost} = ${held - cost}`.replace("= -", "= −");
    return cost > held ? make("p.problem", `${words}. ${WORDS.tooDear}`) : make("p", words);
  });
}

// This leaves the boxes alone, so that the keyboard stays open while a number is typed.
function writeOrders() {
  const orders = inOrder(uncopied());
  all("#lines > li").forEach((row, at) => {
    row.querySelector("code").textContent = lineOf(orders[at]);
    row.querySelector(".problem").textContent = problemOf(orders[at]);
  });
  one("#orders").textContent = orders.map(lineOf).join("\n");
  one("#notices").replaceChildren(...basket.notices.map((words) => make("p.problem", words)), ...costs());
}

function box(order, at, label, inputMode) {
  const input = Object.assign(make("input"), { inputMode, value: order.typed[at] ?? "", placeholder: label, ariaLabel: label });
  input.addEventListener("input", () => {
    order.typed[at] = input.value.trim();
    keepBasket();
    writeOrders();
    input.closest("li").scrollIntoView({ block: "nearest" });
  });
  return input;
}

function boxesOf(order) {
  if (order.offer.takes === "amount") return make("div.blanks", box(order, 0, WORDS.amount, "numeric"));
  return pairsOf(order.offer).map(({ label }, pair) => {
    const boxes = [WORDS.own, WORDS.theirs].map((side, at) => box(order, pair * 2 + at, side, "decimal"));
    return Object.assign(make("div.blanks", boxes, label), { role: "group", ariaLabel: label });
  });
}

function orderRow(order) {
  const remove = button(".bare", () => setOrders(basket.orders.filter((each) => each !== order)), "✕");
  remove.ariaLabel = WORDS.remove;
  return make("li", make("div", make("code"), boxesOf(order), make("p.problem")), remove);
}

function copiedRow(order) {
  const putBack = () => setOrders([...basket.orders.filter((each) => each !== order), { ...order, copied: false }]);
  return make("li", make("code", lineOf(order)), button(".link", putBack, WORDS.putBack));
}

function showBasket() {
  const [waiting, copied] = [inOrder(uncopied()), basket.orders.filter((order) => order.copied)];
  one("#basket").hidden = !basket.orders.length && !basket.notices.length;
  one("#lines").replaceChildren(...waiting.map(orderRow));
  one("#sent ul").replaceChildren(...copied.map(copiedRow));
  one("#sent span").textContent = copied.length;
  one("#sent").hidden = !copied.length;
  one("#copy").hidden = !waiting.length;
  one("#orders").hidden = true;
  one("#copied").textContent = given([waiting.length && WORDS.paste, copied.length && WORDS.copied])[0] ?? "";
  writeOrders();
  one("#lines").children[waiting.indexOf(basket.orders.at(-1))]?.scrollIntoView({ block: "nearest" });
}

const markCopied = () => setOrders(basket.orders.map((order) => ({ ...order, copied: true })));

// A page that is opened as a file may have no clipboard but the old one, or none.
async function copyOrders() {
  try {
    await navigator.clipboard.writeText(one("#orders").textContent);
    return true;
  } catch {
    one("#orders").hidden = false;
    getSelection().selectAllChildren(one("#orders"));
    return document.execCommand("copy");
  }
}

one("#copy").addEventListener("click", async () => {
  const unfinished = one("#lines > li:has(.problem:not(:empty))");
  if (unfinished) {
    one("#copied").textContent = WORDS.unfinished;
    unfinished.querySelector("input").focus();
    unfinished.scrollIntoView({ block: "nearest" });
  } else if (await copyOrders()) {
    markCopied();
  } else {
    one("#copied").textContent = WORDS.selected;
  }
});
// The reader copied the text by hand. It has to stay until the browser has taken it.
one("#orders").addEventListener("copy", () => setTimeout(markCopied));
onNews("basket", showBasket);
