// The orders that the reader has picked. The rules wrote every part of each, and the browser keeps them over a reload.
import { DATA, WORDS, among, announce, myOffers, onNews, reader } from "./data.js";
import { button } from "./dom.js";
import { lineOf } from "./lines.js";
import { ifAllowed } from "./link.js";

// An order that has been copied stays, since it still moves its army and takes its price, but it isn't copied again.
export const basket = { orders: [], notices: [] };
export const uncopied = () => basket.orders.filter((order) => !order.copied);
const storedAs = () => `orders ${DATA.campaign} ${reader.me?.id}`;

export function keepBasket() {
  ifAllowed(() => localStorage.setItem(storedAs(), JSON.stringify({ page: DATA.page, orders: basket.orders })));
}

// An action may change how far an army goes. A move that is then out of reach is taken out.
function settleMoves() {
  const moves = basket.orders.flatMap((order) => order.offer.then ?? []);
  reader.moves = new Map(moves.map((offer) => [offer.army, offer]));
  const inReach = ({ offer, targets }) => myOffers().some((each) => each.head === offer.head && among(each.tiles, targets[0]));
  const lost = uncopied().filter((order) => order.offer.army && order.offer.takes && !inReach(order));
  basket.orders = basket.orders.filter((order) => !lost.includes(order));
  return lost.map((order) => `${WORDS.outOfReach} ${lineOf(order)}`);
}

export function setOrders(orders, ...notices) {
  basket.orders = orders;
  basket.notices = [...notices, ...settleMoves()];
  keepBasket();
  announce("basket");
}

// Only so many orders fit in a slot, such as one move for an army, or one result against each opponent.
function slotOf(offer, target) {
  if (offer.slot === "result") return `result ${target}`;
  return offer.slot ?? `${offer.head} ${target} ${offer.tail}`;
}

// `target` is the number of a tile or a player, if the offer takes one.
export function compose(offer, target) {
  const slot = slotOf(offer, target);
  const sharing = basket.orders.filter((each) => each.slot === slot);
  const order = { offer, slot, targets: target === undefined ? [] : [target], typed: [], copied: false };
  const before = sharing.length >= (offer.room ?? Infinity) ? sharing.at(-1) : null;
  const others = basket.orders.filter((each) => each !== before);
  if (!before) return setOrders([...others, order]);
  const replaceable = DATA.secret && offer.army;
  if (before.copied) return setOrders([...others, order], `${replaceable ? WORDS.replaced : WORDS.copiedBefore} ${lineOf(before)}`);
  if (offer.takes === "tiles" && before.targets.length < offer.most) {
    return setOrders([...others, { ...order, targets: [...before.targets, target] }]);
  }
  if (before.offer.head === offer.head && String(before.targets) === String(order.targets)) {
    return setOrders([...others, before], `${WORDS.alreadyIn} ${lineOf(before)}`);
  }
  return setOrders([...others, order], `${WORDS.replaced} ${lineOf(before)}`);
}

export function offerButton(offer, target, ...label) {
  const aims = target === undefined && offer.takes?.startsWith("tile");
  const pick = () => (aims ? announce("aim", { offer }) : compose(offer, target));
  return button(aims ? ".aims" : "", pick, label.length ? label : offer.label);
}

// Orders that were picked on another page may no longer be legal.
onNews("reader", () => {
  const kept = ifAllowed(() => JSON.parse(localStorage.getItem(storedAs())));
  basket.orders = kept?.page === DATA.page ? kept.orders : [];
  basket.notices = settleMoves();
  announce("basket");
});
