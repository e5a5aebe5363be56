// Gives an order by two clicks: on who acts, and on where. The page's forms say what may be done, and on which places.

const within = (root, selector) => [...root.querySelectorAll(selector)];
const targetsOf = (button) => JSON.parse(button?.dataset.targets ?? "[]");
const rolls = (button) => button.form.matches(".rolls");

function send(button, place) {
  const field = button.form.querySelector(".target");
  if (field) field.value = place ?? "";
  const asked = button.form.querySelector(".asked");
  if (asked) asked.value = button.closest(".actor").querySelector(".typed").value;
  button.form.requestSubmit();
}

// `surface` is the map or a grid. It tells of a "pick", and is told what to "light".
function play(surface, panel) {
  const actors = within(panel, ".actor");
  const help = panel.querySelector(".help");
  const [holders, causes] = [new Map(JSON.parse(surface.dataset.tiles ?? "[]")), panel.querySelector(".causes")];
  const reaches = (actor, place) => within(actor, "[data-targets]").some((button) => targetsOf(button).includes(place));
  let now = {};

  // Shows the controls of some actors. With a `place` they act there at once, and an `aim` waits for a click on one.
  function show(next = {}) {
    now = { open: [], ...next };
    const { open, place, aim } = now;
    for (const actor of actors) {
      const isOpen = open.includes(actor);
      actor.hidden = open.length ? !isOpen : !("offered" in actor.dataset);
      actor.classList.toggle("open", isOpen);
      for (const button of isOpen ? within(actor, "form button") : []) {
        const fits = place && actor.dataset.at !== place ? targetsOf(button).includes(place) : !button.form.matches(".rare");
        button.form.hidden = !fits;
        if (rolls(button)) button.classList.add("primary");
        else button.ariaPressed = button === aim ? "true" : null;
      }
    }
    const unsure = Boolean(aim && rolls(aim));
    help.textContent = targetsOf(aim).length ? help.dataset[unsure ? "rolling" : "aiming"] : (holders.get(place) ?? place ?? help.dataset.idle);
    if (causes) Object.assign(causes, { hidden: !place, search: new URLSearchParams({ why: place }) });
    panel.querySelector(".cancel").hidden = !open.length;
    const chosen = [place ?? open[0]?.dataset.at].filter(Boolean);
    const alsoLit = place ? [] : open.flatMap((actor) => within(actor, aim ? ".rare button" : "form:not(:has(.target)) button"));
    surface.dispatchEvent(new CustomEvent("light", { detail: { lit: [aim, ...alsoLit].flatMap(targetsOf), chosen, unsure } }));
  }

  function select(actor) {
    const [first] = within(actor, "form button");
    show({ open: [actor], aim: first.form.querySelector(".target") && first });
  }

  surface.addEventListener("pick", ({ detail: { name, shield } }) => {
    const [current] = now.open;
    const bearer = actors.find(({ dataset: { at, letter, number } }) => at === shield?.at && letter === shield.letter && number === shield.number);
    const isComrade = bearer && bearer.dataset.letter === current?.dataset.letter;
    if (targetsOf(now.aim).includes(name) && !isComrade) return send(now.aim, name);
    if (now.aim && !bearer && reaches(current, name)) return show({ open: [current], place: name });
    const place = shield?.at ?? name;
    const standing = bearer ? [bearer] : actors.filter((actor) => actor.dataset.at === place);
    if (standing.length === 1) return select(standing[0]);
    show({ open: [...standing, ...actors.filter((actor) => !actor.dataset.at && reaches(actor, place))], place });
  });

  panel.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const actor = button?.closest(".actor");
    if (button?.matches(".cancel")) show();
    else if (button?.matches(".who")) select(actor);
    else if (button) {
      event.preventDefault();
      const place = targetsOf(button).includes(now.place) ? now.place : null;
      if (place || rolls(button) || !button.form.querySelector(".target")) return send(button, place);
      show({ open: [actor], aim: button });
      (surface.querySelector("button.lit") ?? surface).focus({ preventScroll: true });
    }
  });
  panel.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.matches(".typed")) target.closest(".actor").querySelector(".rolls button")?.click();
  });
  surface.closest(".playing").addEventListener("keydown", (event) => event.key === "Escape" && show());

  // A refused form has been filled in again, and what was typed can be mended.
  const refused = within(panel, ".asked").find((field) => field.value);
  const next = refused?.closest(".actor") ?? actors.find((actor) => "next" in actor.dataset);
  if (refused) next.querySelector(".typed").value = refused.value;
  if (next) select(next);
  else show();
}

for (const grid of within(document, ".grid")) {
  const cells = within(grid, "button");
  const columns = Number(grid.style.getPropertyValue("--columns"));
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  for (const cell of cells) cell.addEventListener("click", () => grid.dispatchEvent(new CustomEvent("pick", { detail: { name: cell.value } })));
  // The grid is one stop for Tab, and the arrows move within it.
  const stopAt = (stop) => cells.forEach((cell) => (cell.tabIndex = cell === stop ? 0 : -1));
  stopAt(cells[0]);
  grid.addEventListener("focusin", (event) => stopAt(event.target));
  grid.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    cells[cells.indexOf(event.target) + steps[event.key]]?.focus();
  });
  grid.addEventListener("light", ({ detail: { lit, chosen } }) => {
    for (const cell of cells) {
      cell.classList.toggle("lit", lit.includes(cell.value));
      cell.classList.toggle("chosen", chosen.includes(cell.value));
    }
  });
}
for (const panel of within(document, ".actors")) play(panel.closest(".playing").querySelector("#board, .grid"), panel);

for (const step of within(document, ".step")) {
  const sheet = step.closest("section");
  step.addEventListener("input", () => {
    for (const sign of within(sheet, ".amount ~ button span")) sign.textContent = step.value === "1" ? "" : step.value;
  });
  sheet.addEventListener("submit", () => within(sheet, ".amount").forEach((amount) => (amount.value = step.value || 1)));
}

// The answer to an order floats in a corner, so that the map stays put, unless it is long or one of several.
const [notice, another] = within(document, "main > .notice");
if (notice && !another && notice.offsetHeight < innerHeight * 0.4) {
  notice.classList.add("floating");
  addEventListener("pointerdown", ({ target }) => (notice.hidden ||= !notice.contains(target)));
}

// An order loads the page anew. What was clicked stays under the pointer, unless a part of the page opened or closed.
const PLACE = "place on the page";
const wordsOf = (form) => within(form, "[name=line], [type=hidden][name=argument]").map((field) => field.value).join(" ");
const countParts = () => within(document, ".keeps-place").length;
document.addEventListener("submit", ({ target: form }) => {
  const part = form.closest(".keeps-place");
  if (part) sessionStorage.setItem(PLACE, JSON.stringify([part.id, part.getBoundingClientRect().top, wordsOf(form), countParts()]));
});
addEventListener("load", () => {
  const [id, top, words, parts] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  const part = document.getElementById(id);
  sessionStorage.removeItem(PLACE);
  if (!part || !notice?.matches(".floating") || parts !== countParts()) return;
  const same = within(part, "form").find((form) => wordsOf(form) === words);
  const clicked = part.querySelector("#board, .grid [tabindex='0']") ?? same?.querySelector("button");
  if (notice.matches(".done")) clicked?.focus({ preventScroll: true }); // a refusal keeps the focus
  scrollBy(0, part.getBoundingClientRect().top - top);
});
