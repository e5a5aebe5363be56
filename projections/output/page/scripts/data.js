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

const lists = { tasks: [], purse: [], facts: [], armies: [], games: [], offers: [], score: [] };
export const PLAYERS = DATA.players.map((player, seat) => ({ ...lists, ...player, seat }));

// Who is reading. The modules tell each other of changes by events, since a page may have no map.
export const reader = { me: null };
const news = new EventTarget();
export const announce = (what, detail) => news.dispatchEvent(new CustomEvent(what, { detail }));
export const onNews = (what, listener) => news.addEventListener(what, (event) => listener(event.detail));
export const myOffers = () => reader.me?.offers ?? [];
