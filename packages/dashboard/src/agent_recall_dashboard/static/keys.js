function step(by) {
  const items = all("[data-item]").filter((item) => item.checkVisibility());
  const now = items.indexOf(document.activeElement.closest("[data-item]"));
  items[Math.min(Math.max(now + by, 0), items.length - 1)]?.focus();
}

// A letter acts only on the item that has the focus, so that a stray key changes nothing.
function press(key) {
  const within = /\d/.test(key) ? one(".side") : document.activeElement.closest("[data-item]");
  const control = within && all("[aria-keyshortcuts]", within).find((each) => each.getAttribute("aria-keyshortcuts") === key);
  if (!control) return false;
  control.click();
  one("details[open] textarea", within)?.focus();
  return true;
}

function leave(field) {
  const opened = field.closest("details[open]");
  opened?.removeAttribute("open");
  if (opened) one("summary", opened).focus();
  else field.blur();
}

const KEYS = {
  "/": () => one("#search")?.select(),
  "?": () => one("#keys")?.togglePopover(),
  j: () => step(1),
  k: () => step(-1),
  t: switchTheme,
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") return leave(target);
  if (target.matches("input, textarea, select")) return;
  if (key === "Enter" && target.matches("article[data-item]")) return one("h2 a", target)?.click();
  if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else if (event.repeat || !press(key)) return;
  event.preventDefault();
});
