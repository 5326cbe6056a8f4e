// Focus, keys and dialogs. The server decides everything about the game.
const app = document.getElementById("app");
const offline = document.getElementById("offline");
const DOUBLE_TAP = 400;
const KEY_BOUNCE = 200;
let lastTap = { control: "", at: 0 };
let question;
let closed = false;
let clicked = false;
document.addEventListener("pointerdown", () => (clicked = true));
document.addEventListener("keydown", () => (clicked = false));

const receipts = new Map();
const campaign = () => document.getElementById("bar").dataset.campaign;
const openDialog = () => app.querySelector("dialog[open]");

function settle() {
  // An answer may still be on its way when its dialog is closed.
  if (closed) app.querySelector("dialog")?.remove();
  const dialog = app.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  const now = document.getElementById("turn")?.dataset.question;
  // A button that was clicked gives the keys back to the dice line; one reached by Tab keeps them.
  const adrift = document.activeElement === document.body || (clicked && document.activeElement.matches("button"));
  if (!dialog && (now !== question || adrift)) {
    const control = app.querySelector("[data-focus]");
    // On a phone, focusing the dice line would throw up the keyboard at every step.
    if (control?.tagName !== "INPUT" || matchMedia("(hover: hover)").matches) control?.focus({ preventScroll: true });
    if (control?.value) control.setSelectionRange?.(control.value.length, control.value.length);
    if (matchMedia("(min-width: 861px)").matches) app.querySelector(".card.up")?.scrollIntoView({ block: "nearest" });
    app.querySelectorAll(".history").forEach((log) => log.scrollTo(0, 0));
  }
  // On a narrow screen the scene is above the choices, and is read first.
  if (question !== undefined && now !== question && !app.dataset.root && app.querySelector("#tale")) scrollTo(0, 0);
  question = now;
}

document.addEventListener("htmx:config:request", (event) => {
  const { request, sourceElement } = event.detail.ctx;
  if (request.action.includes("dialog=") && !request.action.includes("refresh")) closed = false;
  if (request.body.get?.("dialog")) closed = false;
  // A phone uses the GM's own forms, at its own address.
  if (app.dataset.root) request.action = app.dataset.root + request.action.replace(/^\/\?/, "?");
  if (campaign()) request.headers.Campaign = campaign();
  request.headers["X-CSRFToken"] = app.dataset.csrf;
  request.headers["Open-Dialog"] = encodeURIComponent(openDialog()?.dataset.name ?? "");
  if (request.method !== "POST" || sourceElement.matches("[data-repeats]")) return;
  // The next step's button appears where this one was, so the second half of a double click would hit it.
  const control = sourceElement.matches("[data-go]") ? "go" : request.action + new URLSearchParams(request.body);
  const typed = request.body.get("line") && sourceElement.dataset.typed;
  const key = request.action.endsWith("/run-on") ? "run" : control;
  if (!typed && key === lastTap.control && event.timeStamp - lastTap.at < (clicked ? DOUBLE_TAP : KEY_BOUNCE)) return event.preventDefault();
  // Sent twice before an answer comes, it carries the same receipt, and is done once.
  const sent = request.action + new URLSearchParams(request.body);
  if (!receipts.has(sent)) receipts.set(sent, crypto.getRandomValues(new Uint32Array(3)).join("-"));
  request.headers.Once = receipts.get(sent);
  event.detail.ctx.sent = sent;
  lastTap = { control: key, at: event.timeStamp };
  delete sourceElement.dataset.typed;
});

document.addEventListener("input", (event) => {
  if (!event.target.matches(".line")) return;
  event.target.form.dataset.typed = "yes";
  // What was wrong with the last line is no longer so.
  event.target.closest("#turn")?.querySelector(".problem")?.remove();
});

document.addEventListener("htmx:after:swap", (event) => {
  const { sourceElement, target, sent } = event.detail.ctx;
  receipts.delete(sent);
  if (offline.matches(":popover-open")) offline.hidePopover();
  if (target !== app) return;
  // A typed roll has been used, and must not answer the next roll too.
  if (!app.querySelector(".problem") || app.querySelector(".problem form")) {
    sourceElement.closest("form")?.querySelectorAll("[data-once]").forEach((input) => (input.value = ""));
  }
  // A tick that was refused must not stay in its box.
  app.querySelectorAll(".house-rules input").forEach((box) => (box.checked = box.defaultChecked));
  settle();
});

function trouble(words) {
  offline.textContent = words;
  if (!offline.matches(":popover-open")) offline.showPopover();
}

document.addEventListener("htmx:error", (event) => {
  if (event.detail.error?.name === "AbortError") return;
  trouble(`The table is not answering. ${app.dataset.root ? "Check the Wi-Fi" : "Start strikerank again"}, then try once more: nothing is lost.`);
});
document.addEventListener("htmx:response:error", (event) => {
  const status = event.detail.ctx.response.status;
  trouble(status === 403 ? "This page has expired. Reload it." : "That went wrong, and nothing was changed.");
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-close]")) openDialog()?.close();
});
// A press on the backdrop lands on the dialog itself.
document.addEventListener("mousedown", (event) => event.target.matches("dialog") && event.target.close());
document.addEventListener(
  "close",
  (event) => {
    event.target.remove();
    // The odds open over any other dialog, which stays as it was.
    if (event.target.id === "odds") return;
    question = undefined;
    closed = true;
    settle();
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if ((!event.ctrlKey && !event.metaKey) || document.getElementById("odds")) return;
  const key = event.key.toLowerCase();
  const input = event.target.closest("input, textarea");
  const editing = input && (input.matches(".line") ? input.form.dataset.typed && input.value : input.value);
  const history = editing ? null : { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
  const id = key === "enter" && !openDialog() ? "run-on" : history;
  if (!id) return;
  event.preventDefault();
  document.getElementById(id)?.click();
});

settle();
