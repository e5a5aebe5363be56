// Folds the older turns and any very long one away, and opens one again for a link or for printing.
const chapters = [...document.querySelectorAll("#story details")];

function openLinkedEntry() {
  const entry = document.getElementById(location.hash.slice(1));
  if (entry?.closest("details")) {
    entry.closest("details").open = true;
    entry.scrollIntoView();
  }
}

for (const chapter of chapters) chapter.open = chapter === chapters.at(-1) && chapter.querySelectorAll("li").length <= 100;
addEventListener("hashchange", openLinkedEntry);
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((each) => (each.open = true)));
openLinkedEntry();
