// Fills a refused form in again, keeps a double click from sending twice, and fits wide tables.

const isHidden = (field) => field.type === "hidden";
const OWN = ["token", "seen", "back"];

function refill(notice) {
  const typed = JSON.parse(notice.dataset.typed);
  const wasSent = (field) => typed.some(([name, value]) => name === field.name && value === field.value);
  const form = [...document.forms].find(
    (each) =>
      !notice.contains(each) &&
      decodeURI(each.getAttribute("action")) === notice.dataset.action &&
      [...each.elements].filter(isHidden).every((field) => OWN.includes(field.name) || wasSent(field)),
  );
  for (const field of form?.elements ?? []) {
    if (["checkbox", "radio"].includes(field.type)) field.checked = wasSent(field);
    else if (!["submit", "file"].includes(field.type)) {
      const at = typed.findIndex(([name]) => name === field.name);
      if (at >= 0 && !OWN.includes(field.name)) field.value = typed.splice(at, 1)[0][1];
    }
  }
  for (let fold = form?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

document.querySelectorAll(".notice[data-typed]").forEach(refill);
document.querySelector(".notice[role=alert]")?.focus();

// A download leaves the page in place, so a form is held back only for a moment.
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt.get(event.target) < 1000) event.preventDefault();
  else if (!event.defaultPrevented) sentAt.set(event.target, event.timeStamp);
});

// A table that is too wide for its place is set closer, with its long headings upright.
for (const table of document.querySelectorAll(".scroll > table")) {
  if (table.offsetWidth <= table.parentElement.clientWidth) continue;
  table.classList.add("tight");
  for (const heading of table.querySelectorAll("th.n")) heading.classList.toggle("upright", heading.textContent.length > 2);
}
