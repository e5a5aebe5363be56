// Which of the reader's armies a tap means, and the bar under the map that says what is being aimed.
import { basket, offerButton } from "./basket.js";
import { WORDS, asItMarches, myOffers, reader } from "./data.js";
import { button, given, make } from "./dom.js";
import { aimOf } from "./tiles.js";
import { LATEST, playback } from "./turns.js";

export const aimWith = (army) => aimOf(asItMarches(army));

function moversOn(tile) {
  const armies = playback.turn === LATEST ? (reader.me?.armies ?? []) : [];
  return armies.filter((army) => army.tile === tile).map(aimWith).filter((aim) => aim.offer || aim.army.unrolled);
}

// A shield bears its owner's letter and its army's number.
export function moverBehind(shield, tile) {
  const [letter, number] = [...shield.querySelectorAll("text")].map((each) => each.textContent);
  return moversOn(tile).find(({ army }) => letter === reader.me.letter && number === String(army.number));
}

// The one army on a tile that has no order yet. Where there are several, the tile's sheet lets the reader choose.
export function onlyMoverOn(tile) {
  const idle = moversOn(tile).filter(({ army }) => !basket.orders.some((each) => each.offer.army === army.number));
  return idle.length === 1 ? idle[0] : null;
}

export function aimBar({ army, offer }, cancel) {
  const hint = (offer && WORDS.pickTile) || (army.unrolled ? WORDS.bestRoll : WORDS.staying);
  const holds = myOffers().filter((each) => army && each.army === army.number && !each.takes);
  const unpicked = myOffers().filter((each) => !each.takes && !basket.orders.some((order) => order.offer.head === each.head));
  const paces = unpicked.filter((each) => each.then?.some((move) => move.army === army?.number));
  const supports = myOffers().filter((each) => each.supports && each.army === army?.number);
  const close = Object.assign(button(".bare", cancel, "✕"), { ariaLabel: WORDS.close });
  const words = make("p", make("b", given([army?.label ?? offer.label, army?.steps]).join(" · ")), make("small", hint));
  return [words, ...holds.map((each) => offerButton(each, undefined, WORDS.hold)), close, make("div.choices", [...supports, ...paces].map((each) => offerButton(each)))];
}
