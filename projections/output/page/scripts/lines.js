// An order of the basket as a line for the chat, and what is wrong with the numbers that were typed for it.
import { DATA, PLAYERS, WORDS } from "./data.js";

// The decimal mark may be a comma. Three decimals are refused, since 1,500 might as well be thousands.
const NUMBER = /^-?\d{1,9}([.,]\d{1,2})?$/;

// A result has a pair of boxes for its score, and then one for each figure. The reader's own number comes first.
export const pairsOf = (offer) => (offer.result ? [{ label: WORDS.score }, ...DATA.figures] : []);
const typedPair = (order, pair) => [0, 1].map((side) => order.typed[pair * 2 + side] ?? "");
const valueOf = (text) => Number(text.replace(",", "."));

export function amountOf({ offer, typed: [text = ""] }) {
  return /^\d+$/.test(text) && Number(text) <= offer.most ? Number(text) : 0;
}

function pairProblem(order, pair) {
  const texts = typedPair(order, pair);
  if (!texts.some(Boolean)) return "";
  if (!texts.every(Boolean)) return WORDS.bothNumbers;
  if (!texts.every((text) => NUMBER.test(text))) return WORDS.notNumber;
  // The chat gives the higher score to the winner, whichever way round it is written.
  const [own, theirs] = texts.map(valueOf);
  const contradicts = { won: own < theirs, lost: own > theirs }[order.offer.result];
  return pair === 0 && contradicts ? WORDS.winnerBehind : "";
}

export function problemOf(order) {
  if (order.offer.takes === "amount") return amountOf(order) ? "" : `${WORDS.amount}: 1–${order.offer.most}`;
  return pairsOf(order.offer).map((_, pair) => pairProblem(order, pair)).find(Boolean) ?? "";
}

function pairText(order, pair) {
  const texts = typedPair(order, pair);
  if (!texts.every((text) => NUMBER.test(text))) return "";
  const values = texts.map(valueOf);
  return values.join(values.some((value) => value < 0) ? ":" : "-");
}

// The word after an amount may bend with it. The page has it for a sample of each kind of number.
function tailOf(offer, amount) {
  const kindOf = (number) => new Intl.PluralRules(document.documentElement.lang).select(number);
  return Object.entries(offer.tails ?? {}).find(([sample]) => kindOf(sample) === kindOf(amount))?.[1] ?? offer.tail;
}

export function lineOf(order) {
  const { offer, targets } = order;
  if (offer.takes === "amount") return `${offer.head} ${amountOf(order) || "…"} ${tailOf(offer, amountOf(order))}`;
  const words = targets.map((at) => (offer.takes === "opponent" ? PLAYERS[at].word : DATA.map.words[at] ?? DATA.map.tiles[at]));
  const [score, ...figures] = pairsOf(offer).map(({ option = "" }, pair) => pairText(order, pair) && option + pairText(order, pair));
  return [offer.head, ...words, score, offer.tail, ...figures].filter(Boolean).join(" ");
}
