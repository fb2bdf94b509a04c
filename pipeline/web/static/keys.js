// Choosing by keyboard and mouse. A key presses the control that names it in data-key: the chosen item's, or the page's.

const items = [...document.querySelectorAll("[data-item]")];
const pieces = [...document.querySelectorAll("#abstract [data-at]")];
const place = `place ${location.pathname}${location.search}`;
let current = document.querySelector("[data-item].current");

function quotes(item, piece) {
  const at = Number(piece.dataset.at);
  return Boolean(item.dataset.start) && Number(item.dataset.start) <= at && at < Number(item.dataset.end);
}

function choose(item) {
  if (!item) return;
  current?.classList.remove("current");
  current = item;
  item.classList.add("current");
  for (const piece of pieces) {
    if (piece.classList.contains("chosen")) piece.classList.add("quoted");
    piece.classList.toggle("chosen", quotes(item, piece));
  }
  showQuote();
  item.scrollIntoView({ block: "nearest" });
  sessionStorage.setItem(place, items.indexOf(item));
}

function showQuote() {
  const quote = document.querySelector("#abstract .chosen");
  if (!quote) return;
  // Only the abstract moves, and not while the quote starts in its upper part.
  const pane = quote.parentElement;
  const depth = quote.offsetTop - pane.scrollTop;
  if (depth < 0 || depth > pane.clientHeight * 0.6) pane.scrollTop = quote.offsetTop - pane.clientHeight / 4;
}

function controlFor(key) {
  const named = `[data-key="${CSS.escape(key)}"]`;
  return current?.querySelector(named) ?? [...document.querySelectorAll(named)].find((each) => !each.closest("[data-item]"));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Enter" && target.matches("textarea, select")) {
    event.preventDefault();
    return target.form.requestSubmit();
  }
  if (key !== "Escape" && target.matches("input, select, textarea")) return;
  if (key === "Enter" && target.matches("a, button, summary")) return;
  if (key === "j" || key === "k") {
    document.activeElement.blur();
    return choose(items[items.indexOf(current) + (key === "j" ? 1 : -1)]);
  }
  // A key that is held down must not decide on one fact after another.
  const control = event.repeat ? null : controlFor(key);
  if (control) {
    event.preventDefault();
    control.matches("input") ? control.select() : control.click();
  } else if (key === "Escape") {
    target.blur();
  }
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-choose]") && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    history.replaceState(null, "", target.closest("[data-choose]").href);
  }
  if (target.closest("article[data-item]")) choose(target.closest("[data-item]"));
  if (pieces.includes(target) && getSelection().isCollapsed) {
    const quoting = items.filter((item) => quotes(item, target));
    choose(quoting[(quoting.indexOf(current) + 1) % quoting.length]);
  }
  if (target.matches("[data-quote]") && !getSelection().isCollapsed) {
    document.querySelector("textarea[name=quote]").value = getSelection().getRangeAt(0).toString();
  }
  if (target.matches("[data-back]") && history.length > 1) {
    event.preventDefault();
    history.back();
  }
});

// A double click must not add a fact twice.
document.addEventListener("submit", (event) => {
  if (event.target.method === "post" && document.body.dataset.sent) event.preventDefault();
  document.body.dataset.sent = "yes";
});
addEventListener("pageshow", () => delete document.body.dataset.sent);

// After a decision the queue is one shorter, so the same place holds the next item.
const queued = document.querySelector("[data-queue]") && items[Math.min(sessionStorage.getItem(place), items.length - 1)];
if (!location.hash) choose(current ?? queued);
showQuote();
