// Keeps the page up to date. The server sends a stamp when this page's view has changed, and the page refetches.
(() => {
  const root = app.dataset.root;
  let stream;
  let latest;
  let busy = 0;

  function catchUp() {
    if (busy || !latest || latest === document.getElementById("bar").dataset.stamp) return;
    const dialog = app.querySelector("dialog[open]");
    // A result or a refusal that is being read stays through a refresh.
    dialog?.querySelector(".news").setAttribute("hx-morph-skip", "");
    latest = undefined;
    htmx
      .ajax("GET", `/?refresh&dialog=${encodeURIComponent(dialog?.dataset.name ?? "")}`, { source: "#refresher", target: "#app" })
      .finally(() => dialog?.querySelector(".news")?.removeAttribute("hx-morph-skip"));
  }

  function listen() {
    stream?.close();
    // Browsers allow only six connections, so a tab that nobody is looking at gives its up.
    if (document.hidden) return;
    stream = new EventSource(`${root}/events`);
    stream.onmessage = ({ data }) => {
      if (data === "gone") return location.reload();
      latest = data;
      document.body.classList.remove("cut-off");
      catchUp();
    };
    stream.onerror = () => {
      document.body.classList.add("cut-off");
      if (stream.readyState === EventSource.CLOSED) setTimeout(recover, 2000);
    };
  }

  // A reload would lose what is typed, and with the server down the page too. It is only for showing a refusal.
  async function recover() {
    const answer = await fetch(root || "/", { headers: { "HX-Request": "true" } }).catch(() => undefined);
    if (answer?.status === 403) location.reload();
    else listen();
  }

  document.addEventListener("htmx:before:request", () => busy++);
  document.addEventListener("htmx:finally:request", () => {
    busy = Math.max(0, busy - 1);
    setTimeout(catchUp);
  });
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", () => stream?.close());
})();
