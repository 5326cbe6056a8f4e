// The order forms show only the fields that the chosen action or spell has a use for.
function fit(form) {
  const chosen = form.querySelector("[name=intent]:checked");
  const needs = chosen?.dataset.needs.split(" ") ?? [];
  const wanted = (words) => words.split(" ").some((word) => needs.includes(word));
  for (const part of form.querySelectorAll("[data-for], [data-unless]")) {
    part.hidden = part.dataset.for ? !wanted(part.dataset.for) : wanted(part.dataset.unless);
    if (!part.matches("fieldset")) part.querySelectorAll("input, select").forEach((input) => (input.disabled = part.hidden));
  }
  if (!form.querySelector("[name=target]:checked:enabled")) {
    const usual = form.querySelector(`[data-usual=${needs[0] === "friend" ? "friend" : "foe"}]:enabled`);
    if (usual) usual.checked = true;
  }
  const hint = form.querySelector("[data-hint-here]");
  if (hint && chosen) hint.textContent = chosen.dataset.hint;
}

const fitAll = () => document.querySelectorAll("form.declare").forEach(fit);
document.addEventListener("change", (event) => event.target.name === "intent" && fitAll());
document.addEventListener("htmx:after:swap", fitAll);
fitAll();
