// After a save: the line to type next.

// In quotes, and without the signs that some shell reads even between them.
const quotedForShell = (text, otherwise) =>
  `"${text.replace(/["“”„$`!%\\]/g, "").replace(/^[\s-]+/, "").trim() || otherwise}"`;

function commandLine() {
  if (campaign) {
    const ledger = campaign.file ? ` --file ${quotedForShell(campaign.file, "")}` : "";
    return `campaign change-map ${fileName} --reason ${quotedForShell(byId("reason").value, byId("reason").placeholder)}${ledger}`;
  }
  const rules = byId("rules").value === "empires" ? "" : ` --rules ${byId("rules").value}`;
  return `campaign new ${quotedForShell(byId("title").value, "My Campaign")} --map ${fileName}${rules}`;
}

function showCommand() {
  byId("file-name").textContent = fileName;
  byId("command").textContent = commandLine();
  byId("copy").textContent = "Copy the line";
}

function showNextStep() {
  const faults = problems().filter((each) => each.isFault);
  byId("unfinished").hidden = !faults.length;
  // Play may since have freed a tile that was held when the page was written, so the ledger has the last word on those.
  byId("ready").hidden = faults.some((each) => !each.isOfPlay);
  for (const each of document.querySelectorAll("[data-command]")) {
    each.hidden = each.dataset.command !== (campaign ? "change-map" : "new");
  }
  if (draft.kind === "regions" && !draft.borders.length) byId("rules").value = "territories";
  showCommand();
  if (!byId("next").open) byId("next").showModal();
}

for (const id of ["title", "rules", "reason"]) byId(id).addEventListener("input", showCommand);
byId("close").addEventListener("click", () => byId("next").close());
byId("copy").addEventListener("click", () => {
  getSelection().selectAllChildren(byId("command"));
  if (document.execCommand("copy")) byId("copy").textContent = "Copied";
});
