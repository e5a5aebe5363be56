// A tile's sheet: who holds it now and which armies are there, the reader's orders for it, and its history.
import { offerButton } from "./basket.js";
import { DATA, PLAYERS, WORDS, among, announce, myOffers, reader } from "./data.js";
import { all, button, crest, given, make } from "./dom.js";
import { showPlayer } from "./score.js";
import { openSheet } from "./sheet.js";
import { quoteEntry } from "./story.js";
import { LATEST, playback } from "./turns.js";

const valueAt = (groups, tile) => groups.find(([, runs]) => among(runs, tile))?.[0];
const ownerIn = (turn, tile) => PLAYERS[valueAt(DATA.map.turns[turn].owners, tile)];
const tileName = (tile) => given([DATA.map.tiles[tile], DATA.map.places[tile]]).join(" ");
export const spokenTile = (tile) => `${tileName(tile)}, ${ownerIn(LATEST, tile)?.name ?? WORDS.unclaimed}`;

function named(player) {
  const { me } = reader;
  const friend = me && me !== player && (among(me.allies, player.seat) || (me.team && me.team === player.team));
  const ties = given([player.team, friend && WORDS.ally]).join(", ");
  return [crest(player), button(".name", () => showPlayer(player), player.name), ties && make("span.soft", ` (${ties})`)];
}

function holder(turn, tile) {
  const owner = ownerIn(turn, tile);
  return owner ? [`${WORDS.holder} `, named(owner)] : make("b", WORDS.unclaimed);
}

export function aimOf(army) {
  return { army, offer: myOffers().find((offer) => offer.army === army.number && offer.takes) };
}

function armiesOn(tile) {
  return PLAYERS.flatMap((player) =>
    player.armies.filter((army) => army.tile === tile).map((army) => {
      const own = player === reader.me;
      return make("li", named(player), " · ", own ? button(".link", () => announce("aim", aimOf(army)), army.label) : army.label);
    }),
  );
}

// Newest first, with the entries that a correction took away from here.
function entriesOn(tile) {
  const found = all("#story [data-tiles], #story [data-once]").flatMap((entry) => {
    const once = among(entry.dataset.once, tile);
    if (!once && !among(entry.dataset.tiles, tile)) return [];
    const copy = quoteEntry(entry);
    if (once) copy.querySelector("p").prepend(make("mark.once", WORDS.once), " ");
    copy.classList.toggle("later", Number(copy.dataset.turn) > playback.turn);
    return [copy];
  });
  return found.reverse();
}

export function showTile(tile) {
  const { terrain, buildings, turns } = DATA.map;
  const offers = myOffers().filter((offer) => offer.game === undefined && among(offer.tiles, tile));
  const entries = entriesOn(tile);
  openSheet(
    "tile",
    make("h3", tileName(tile), make("span.soft", ` · ${given([valueAt(buildings, tile), valueAt(terrain, tile)]).join(", ")}`)),
    make("p.holder", holder(LATEST, tile)),
    make("ul.standing-here", armiesOn(tile)),
    playback.turn < LATEST && make("p.then", make("span.soft", `${turns[playback.turn].title} · `), holder(playback.turn, tile)),
    make("div.choices", offers.map((offer) => offerButton(offer, offer.takes ? tile : undefined))),
    entries.length ? [make("h4", WORDS.history), make("ol.entries", entries)] : make("p.note", WORDS.nothing),
  );
}
