// A tile's sheet: who holds it and which armies are there in the turn that shows, the reader's orders for it, and its history.
import { offerButton } from "./basket.js";
import { DATA, PLAYERS, WORDS, among, announce, myOffers, reader } from "./data.js";
import { all, button, crest, given, make } from "./dom.js";
import { showPlayer } from "./score.js";
import { openSheet } from "./sheet.js";
import { quoteEntry } from "./story.js";
import { LATEST, playback } from "./turns.js";

const shownTurn = () => DATA.map.turns[playback.turn];
const ownerIn = (turn, tile) => PLAYERS[DATA.map.turns[turn].owners.find(([, tiles]) => among(tiles, tile))?.[0]];
const factsOf = (facts, tile) => facts.filter(([, tiles, turns]) => among(turns, playback.turn) && among(tiles, tile)).map(([fact]) => fact);
const tileName = (tile) => given([DATA.map.tiles[tile], DATA.map.places[tile]]).join(" ");
export const spokenTile = (tile) => `${tileName(tile)}, ${ownerIn(playback.turn, tile)?.name ?? WORDS.unclaimed}`;

function named(player, turn) {
  const { allies, teams } = DATA.map.turns[turn];
  const { me } = reader;
  const team = teams[player.seat];
  const allied = (pair) => [me, player].every((each) => pair.includes(String(each.seat)));
  const friend = me && me !== player && (allies.some(allied) || (team && team === teams[me.seat]));
  const ties = given([team, friend && WORDS.ally]).join(", ");
  return [crest(player), button(".name", () => showPlayer(player), player.name), ties && make("span.soft", ` (${ties})`)];
}

function holder(turn, tile) {
  const owner = ownerIn(turn, tile);
  return owner ? [`${WORDS.holder} `, named(owner, turn)] : make("b", WORDS.unclaimed);
}

export function aimOf(army) {
  return { army, offer: myOffers().find((offer) => offer.army === army.number && offer.takes && !offer.supports) };
}

function armiesOn(tile) {
  const here = DATA.map.armies.filter(([, , , stays]) => among(stays[tile], playback.turn));
  return here.map(([seat, number, label]) => {
    const own = playback.turn === LATEST && seat === reader.me?.seat && reader.me.armies.find((army) => army.number === number);
    return make("li", named(PLAYERS[seat], playback.turn), " · ", own ? button(".link", () => announce("aim", aimOf(own)), label) : label);
  });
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
  const { terrain, buildings, tags, marks, turns } = DATA.map;
  const looksBack = playback.turn < LATEST;
  const changedHands = ownerIn(playback.turn, tile) !== ownerIn(LATEST, tile);
  const formerName = shownTurn().names.find(([, number]) => number === tile)?.[0];
  const traits = [...factsOf(tags, tile), ...factsOf(marks, tile)];
  const offers = myOffers().filter((offer) => offer.game === undefined && among(offer.tiles, tile));
  const entries = entriesOn(tile);
  openSheet(
    "tile",
    make("h3", tileName(tile), make("span.soft", ` · ${[...factsOf(buildings, tile), ...factsOf(terrain, tile)].join(", ")}`)),
    looksBack && make("p.then.soft", given([shownTurn().title, formerName]).join(" · ")),
    make("p.holder", holder(playback.turn, tile)),
    make("ul.standing-here", armiesOn(tile)),
    traits.length > 0 && make("p.traits", traits.flatMap((trait) => [make("mark", trait), " "])),
    changedHands && make("p.today", make("span.soft", `${turns[LATEST].title} · `), holder(LATEST, tile)),
    make("div.choices", offers.map((offer) => offerButton(offer, offer.takes ? tile : undefined))),
    entries.length ? [make("h4", WORDS.history), make("ol.entries", entries)] : make("p.note", WORDS.nothing),
  );
}
