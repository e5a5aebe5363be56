// Saves a rules file with Ctrl+S, and asks before unsaved changes are left behind.

const form = document.getElementById("editor");
const text = form.elements.text;
let isSaving = false;

form.addEventListener("submit", () => (isSaving = true));
addEventListener("beforeunload", (event) => !isSaving && text.value !== text.defaultValue && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  form.requestSubmit();
});
// The box grows with its text, since scrolling inside it would part the lines from their numbers.
text.addEventListener("input", () => (text.rows = text.value.split("\n").length + 3));
document.querySelector(".faulty")?.scrollIntoView({ block: "center" });
