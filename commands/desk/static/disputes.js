// Follows the slider through history, and downloads a file that has just been made.

const slider = document.getElementById("step");
let waiting;
slider?.addEventListener("input", () => {
  clearTimeout(waiting);
  const turn = [...slider.list.options].findLast((each) => Number(each.value) <= slider.valueAsNumber);
  slider.form.querySelector("output").value = turn.label;
});
// The pause lets several presses of an arrow key add up to one page.
slider?.addEventListener("change", () => {
  waiting = setTimeout(() => slider.form.submit(), 200);
});

const fresh = document.querySelector("[data-fresh]");
if (fresh) {
  const address = new URL(location);
  address.searchParams.delete("made");
  history.replaceState(null, "", address);
  fresh.click();
}

// The next command can be typed at once, while the last one's answer stays in sight.
document.querySelector("[data-typing]")?.focus({ preventScroll: true });
