// The reader's own card: where they stand, what they owe, and what they could send.
import { basket, offerButton } from "./basket.js";
import { DATA, PLAYERS, WORDS, announce, asItMarches, numbers, onNews, reader } from "./data.js";
import { addNames, all, button, crest, given, make, one } from "./dom.js";
import { sit } from "./link.js";
import { showPlayer } from "./score.js";

const FEW_OPPONENTS = 7;
const part = (title, kind, items) => items.length > 0 && [make("h3", title), make(kind, items)];
const terms = (kind, pairs) => make(kind, pairs.map(([name, value]) => make("div", make("dt", name), make("dd", String(value)))));

function duties(me) {
  if (!me.tasks.length && !me.go) return WORDS.idle && make("p.note", WORDS.idle);
  const tasks = me.tasks.length > 0 && [WORDS.waiting, make("ul", me.tasks.map((task) => make("li", task)))];
  return make("div.duties", me.go && make("strong", WORDS.go), tasks);
}

// Where it stands, and then the order that it has been given, or else how far it may go.
function armyState(army) {
  const order = basket.orders.find((each) => each.offer.army === army.number);
  const { steps, unrolled } = asItMarches(army);
  const here = DATA.map.tiles[army.tile];
  if (order?.offer.supports) return `${here} · ${WORDS.supports} ${DATA.map.tiles[order.targets[0]]}`;
  if (order?.targets.length) return `${here} → ${DATA.map.tiles[order.targets[0]]}`;
  const held = order || ((steps || unrolled) && !army.ordered && basket.orders.some((each) => each.offer.last));
  const standing = !order && army.ordered && WORDS.ordered;
  return given([here, held ? WORDS.holds : steps || (unrolled && WORDS.noRoll), standing]).join(" · ");
}

function armyRow(me, army) {
  const shield = make("span.shield", String(army.number));
  shield.style.background = me.colour;
  const words = make("span", army.label, make("small", armyState(army)));
  return button(".army", () => announce("aim", { army }), shield, words);
}

function gameRow(me, [game, label]) {
  const offers = me.offers.filter((offer) => offer.game === game);
  return make("div.game", make("p", label), make("div.choices", offers.map((offer) => offerButton(offer))));
}

// Some orders start from an opponent: a result, a challenge, or a game for a stake.
const startsFromOpponent = (offer) => offer.opponents && offer.takes;

function opponents(me) {
  const seats = new Set(me.offers.filter(startsFromOpponent).flatMap((offer) => numbers(offer.opponents)));
  const players = [...seats].map((seat) => PLAYERS[seat]);
  if (players.length <= FEW_OPPONENTS) {
    return part(WORDS.opponents, "div.choices", players.map((each) => button("", () => showPlayer(each), crest(each), each.name)));
  }
  const select = Object.assign(make("select", new Option(WORDS.opponents, "")), { ariaLabel: WORDS.opponents });
  addNames(select, players);
  select.addEventListener("change", () => {
    showPlayer(PLAYERS[select.value]);
    select.value = "";
  });
  return select;
}

function explained() {
  return DATA.actions.length > 0 && make("details.actions", make("summary", WORDS.actions), DATA.actions.map((words) => make("p", words)));
}

function card(me) {
  const others = me.offers.filter((offer) => !offer.army && offer.game === undefined && !startsFromOpponent(offer));
  return [
    make("p.standing", crest(me), make("span", me.standing), button(".link", () => showPlayer(me), WORDS.why)),
    me.bye && make("p.duties", me.bye),
    duties(me),
    terms("dl.purse", me.purse.map(([, title, held]) => [title, held])),
    terms("dl.facts", me.facts),
    part(WORDS.armies, "div.armies-list", me.armies.map((army) => armyRow(me, army))),
    part(WORDS.games, "div", me.games.map((game) => gameRow(me, game))),
    part(WORDS.later, "div.choices", (me.later ?? []).map(([seat, label]) => button("", () => showPlayer(PLAYERS[seat]), label))),
    part(WORDS.orders, "div.choices", others.map((offer) => offerButton(offer))),
    part(WORDS.dear, "div.choices", me.dear.map((label) => Object.assign(make("button", label), { disabled: true }))),
    explained(),
    opponents(me),
  ];
}

addNames(one("#me"), PLAYERS);
one("#me").addEventListener("change", (event) => sit(PLAYERS[event.target.value]));
onNews("basket", () => {
  const lines = all("#my-card .army small");
  if (lines.length === reader.me?.armies.length) lines.forEach((line, at) => (line.textContent = armyState(reader.me.armies[at])));
});
onNews("reader", () => {
  const { me } = reader;
  one("#me").value = me?.seat ?? "";
  document.body.style.setProperty("--own", me?.colour ?? "");
  one("#my-card").replaceChildren(...given(me ? card(me) : []));
  one("#standings .mine")?.classList.remove("mine");
  one(`#standings [data-seat="${me?.seat}"]`)?.classList.add("mine");
});
