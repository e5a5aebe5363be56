// A player's sheet: the reader's orders against them, and the entries that make up their score.
import { offerButton } from "./basket.js";
import { PLAYERS, WORDS, among, myOffers } from "./data.js";
import { all, button, crest, make, one } from "./dom.js";
import { enterSheet, openSheet } from "./sheet.js";
import { quoteEntry } from "./story.js";

const signed = (points) => (points > 0 ? `+${points}` : `−${-points}`);

function cause([number, points]) {
  const entry = quoteEntry(one(`#entry-${number}`));
  entry.append(make("b.points", signed(points)));
  return entry;
}

function scoreRow(row) {
  const list = make("ol.entries");
  const fold = make("details", make("summary", row.title, row.sum && make("span.soft", ` · ${row.sum}`), make("b.points", String(row.points))), list);
  const opening = row.before && make("li", make("span"), make("p", WORDS.before), make("b.points", signed(row.before)));
  // A long season has thousands, so they are copied only when they are asked for.
  fold.addEventListener("toggle", () => list.append(...[opening, ...row.entries.map(cause)].filter(Boolean)), { once: true });
  return fold;
}

export function showPlayer(player) {
  const offers = myOffers().filter((offer) => among(offer.opponents, player.seat));
  const rows = player.score.map(scoreRow);
  if (rows.length === 1 && !offers.length) rows[0].open = true;
  openSheet(
    "tall",
    make("h3", crest(player), player.name),
    make("p.note", player.standing),
    make("div.choices", offers.map((offer) => offerButton(offer, offer.takes === "opponent" ? player.seat : undefined))),
    rows.length ? rows : make("p.note", WORDS.noPoints),
  );
  enterSheet();
}

// The name becomes a button for the keyboard's sake. A tap anywhere in the row does the same.
for (const row of all("#standings [data-seat]")) {
  const cell = row.querySelector(".who");
  cell.append(button(".name", null, ...cell.childNodes));
  row.addEventListener("click", () => showPlayer(PLAYERS[row.dataset.seat]));
}
