// Folds the older turns away, and opens one again for a link or for printing.
const chapters = [...document.querySelectorAll("#story details")];

function openLinkedEntry() {
  const entry = document.getElementById(location.hash.slice(1));
  if (entry?.closest("details")) {
    entry.closest("details").open = true;
    entry.scrollIntoView();
  }
}

for (const chapter of chapters.slice(0, -1)) chapter.open = false;
addEventListener("hashchange", openLinkedEntry);
addEventListener("beforeprint", () => chapters.forEach((chapter) => (chapter.open = true)));
openLinkedEntry();
