// What the page was written with. Tiles and players go by their place in these lists.
export const DATA = JSON.parse(document.getElementById("data").textContent);
export const WORDS = DATA.words;

// "0-2 7" is 0, 1, 2 and 7.
export function numbers(runs = "") {
  return runs.split(" ").filter(Boolean).flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

export const among = (runs, number) => numbers(runs).includes(number);

const lists = { tasks: [], purse: [], facts: [], armies: [], games: [], offers: [], dear: [], score: [] };
export const PLAYERS = DATA.players.map((player, seat) => ({ ...lists, ...player, seat }));

// Who is reading. The modules tell each other of changes by events, since a page may have no map.
export const reader = { me: null, moves: new Map() };
const news = new EventTarget();
export const announce = (what, detail) => news.dispatchEvent(new CustomEvent(what, { detail }));
export const onNews = (what, listener) => news.addEventListener(what, (event) => listener(event.detail));

// An action in the basket may have changed an army's move. `reader.moves` has the new one, by the army's number.
export function myOffers() {
  const unchanged = (reader.me?.offers ?? []).filter((offer) => !(offer.takes && !offer.supports && reader.moves.has(offer.army)));
  return [...unchanged, ...[...reader.moves.values()].filter((offer) => offer.tiles)];
}

export function asItMarches(army) {
  const move = reader.moves.get(army.number);
  return move ? { ...army, steps: move.steps, unrolled: "" } : army;
}
