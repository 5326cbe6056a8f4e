// The paste box: files dropped or chosen, and asking for the preview.
(() => {
  const MOST_BYTES = 5 * 2 ** 20;
  const PAUSE = 250;
  let timer;
  let dropped;
  let unsaved = ""; // a box that is closed by mistake opens again with its text
  let typed; // the last correction, which a preview already on its way knows nothing of

  const box = () => document.querySelector("#paste textarea");
  function reread() {
    timer = clearTimeout(timer);
    document.getElementById("preview")?.dispatchEvent(new Event("reread"));
  }

  async function load(files) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) return trouble("That is larger than 5 MB.");
    let texts;
    try {
      const decoder = new TextDecoder("utf-8", { fatal: true });
      texts = await Promise.all(files.map(async (file) => decoder.decode(await file.arrayBuffer())));
    } catch {
      return trouble("That file is not UTF-8 text. From a PDF, copy the stat block and paste it.");
    }
    const actors = texts.length > 1 && files.every((file) => file.name.endsWith(".json"));
    box().value = actors ? `[${texts.join(",")}]` : texts.join("\n\n");
    unsaved = box().value;
    reread();
  }

  document.addEventListener("input", ({ target }) => {
    // Only a box that was changed is sent, so the others go on following the text.
    if (target.dataset.answer) target.name = target.value.trim() ? target.dataset.answer : "";
    typed = target.dataset.answer && { box: target, name: target.name, value: target.value };
    if (target !== box()) return;
    unsaved = target.value;
    clearTimeout(timer);
    timer = setTimeout(reread, PAUSE);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.dataset.answer || (target === box() && timer)) reread();
    else if (target.matches("#paste [type=file]") && target.files.length) load([...target.files]);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-reread]")) reread();
    const link = target.closest("[data-scroll-to]");
    if (link) document.getElementById(link.dataset.scrollTo).scrollIntoView();
  });
  document.addEventListener("submit", (event) => event.target.id === "paste" && event.preventDefault());

  // A file may also be dropped on any dialog that leads to the paste box.
  const opener = () => document.querySelector('dialog[open] [hx-get^="/?dialog=import"]');
  const welcome = (event) => event.dataTransfer.types.includes("Files") && (box() || opener());
  document.addEventListener("dragover", (event) => welcome(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!welcome(event)) return;
    event.preventDefault();
    if (box()) return load([...event.dataTransfer.files]);
    dropped = [...event.dataTransfer.files];
    opener().click();
  });
  document.addEventListener("htmx:after:swap", ({ detail }) => {
    if (!box() && detail.ctx.request.action.endsWith("/import-creatures")) unsaved = "";
    if (box() && !box().value && unsaved && !dropped) {
      box().value = unsaved;
      box().select();
      reread();
    }
    if (typed?.box.isConnected) Object.assign(typed.box, { name: typed.name, value: typed.value || typed.box.value });
    if (dropped && box()) load(dropped);
    dropped = undefined;
  });
})();
