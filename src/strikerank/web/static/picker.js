// Searching a list, and counting who is picked from it.
function search(target) {
  const picker = target.closest(".picker");
  const words = target.value.toLowerCase().split(/\s+/);
  let found = 0;
  for (const row of picker.querySelectorAll("[data-searchable]")) {
    const matches = words.every((word) => row.textContent.toLowerCase().includes(word));
    const picked = [...row.querySelectorAll("input")].some((input) => input.valueAsNumber > 0);
    row.hidden = !matches && !picked;
    found += matches;
  }
  picker.querySelector("[data-nothing]").hidden = found > 0;
}

document.addEventListener("input", ({ target }) => target.matches("[data-search]") && search(target));
document.addEventListener("htmx:after:swap", () => document.querySelectorAll("[data-search]").forEach(search));

document.addEventListener("keydown", (event) => {
  // Enter in the search box would start the fight half chosen.
  if (event.key === "Enter" && event.target.matches("[data-search]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.step) {
    const input = target.parentElement.querySelector("input");
    input.value = Math.max(0, (input.valueAsNumber || 0) + Number(target.dataset.step)) || "";
  }
  for (const member of target.dataset.group?.split(" ") ?? []) {
    const [name, count] = member.split(":");
    const input = target.form.elements[`party.${name}`];
    const keep = target.form.elements.keep_party;
    if (keep?.checked && keep.dataset.kept.split(" ").includes(name)) continue;
    if (input) [input.value, input.closest("tr").hidden] = [count ?? 1, false];
  }
});
