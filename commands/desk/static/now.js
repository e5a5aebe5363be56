// Keeps typed scores while another game is saved, moves the focus on, takes dropped files, and copies the post.

const games = [...document.querySelectorAll("form.game:not(#unarranged)")];
const boxesOf = (form) => [...form.querySelectorAll(".box")];
const sidesOf = (form) => new FormData(form).getAll("argument");
const keyOf = (form) => JSON.stringify([...sidesOf(form), form.elements["--tile"]?.value]);
const isEmpty = (box) => !box.value.trim();

// A tab remembers the boxes of each game, and which game it sent last.
const { typed = {}, sent } = JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}");
function remember(form) {
  const boxes = Object.fromEntries(games.map((game) => [keyOf(game), boxesOf(game).map((box) => box.value)]));
  const last = form && { key: keyOf(form), place: games.indexOf(form) };
  sessionStorage.setItem(location.pathname, JSON.stringify({ typed: boxes, sent: last }));
}

const isSaved = sent && document.querySelector(".notice.done");
if (isSaved) delete typed[sent.key]; // the same sides may have another game
for (const game of games) {
  boxesOf(game).forEach((box, at) => (box.value = typed[keyOf(game)]?.[at] ?? box.value));
  game.addEventListener("input", () => remember());
  game.addEventListener("submit", () => remember(game));
}
remember();
if (isSaved) {
  const next = games[sent.place] ?? games[0];
  (next ? boxesOf(next)[0] : document.querySelector("#games .primary"))?.focus();
}

// Dice typed for one player outlast another's roll. An emptied box would have the ledger roll in their place.
for (const box of document.querySelectorAll(".choice [name='--dice']")) {
  const key = [location.pathname, document.querySelector("h1").textContent, box.form.elements.line.value].join();
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
  box.form.addEventListener("submit", () => sessionStorage.removeItem(key));
}

// A score that is typed but not saved would be missed by the next pairing, and by the end of the turn.
for (const form of document.querySelectorAll(".now form:has([name=line]:is([value^=pair], [value^=end-turn], [value^=advance]))")) {
  form.addEventListener("submit", (event) => {
    const unsaved = games.flatMap(boxesOf).find((box) => !isEmpty(box));
    if (!unsaved) return remember(form.closest("#games") && form); // the focus then goes to the first game
    event.preventDefault();
    document.getElementById("unsaved").hidden = false;
    unsaved.focus();
  });
}

// Enter goes on to a side's empty box, and saves from the last.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[name=score]")) return;
  const scores = [...event.target.form.querySelectorAll("[name=score]")];
  const next = scores.slice(scores.indexOf(event.target) + 1).find(isEmpty);
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

const chooser = document.querySelector("#bring [type=file]");
const hasFiles = (event) => chooser && event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  chooser.files = event.dataTransfer.files;
  chooser.form.querySelector("button").focus();
});

document.getElementById("post")?.addEventListener("click", async ({ target }) => {
  const { copy, picture } = target.dataset;
  if (copy) await navigator.clipboard.writeText(document.getElementById(copy).textContent);
  if (picture) await navigator.clipboard.write([new ClipboardItem({ "image/png": fetch(picture).then((answer) => answer.blob()) })]);
  if (copy || picture) target.classList.add("copied");
});
