function step(by) {
  const items = all("[data-item]").filter((item) => item.checkVisibility());
  const now = items.indexOf(document.activeElement.closest("[data-item]"));
  items[Math.min(Math.max(now + by, 0), items.length - 1)]?.focus();
}

// An item's keys act only while it has the focus, so that a stray key changes nothing.
function press(key) {
  const item = document.activeElement.closest("[data-item]");
  const places = [item, ...all(".side, #receipt, .days")].filter(Boolean);
  const controls = places.flatMap((place) => all("[aria-keyshortcuts]", place));
  const control = controls.find((each) => each.getAttribute("aria-keyshortcuts") === key);
  if (!control) return false;
  control.click();
  if (control.matches("summary")) one("details[open] textarea", item)?.focus();
  return true;
}

function moveInCalendar(day, by) {
  const days = all(".calendar a");
  days[days.indexOf(day) + by]?.focus();
}

function leave(field) {
  const opened = field.closest("details[open]");
  opened?.removeAttribute("open");
  if (opened) one("summary", opened).focus();
  else field.blur();
}

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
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
  if (target.matches("input:not([type=checkbox]), textarea, select")) return;
  if (target.matches(".calendar a") && Object.hasOwn(ARROWS, key)) {
    event.preventDefault();
    return moveInCalendar(target, ARROWS[key]);
  }
  if (key === " ") return target.matches("[data-item]") && press("Space") && event.preventDefault();
  if (key === "Enter" && target.matches("article[data-item]")) return one("h2 a", target)?.click();
  if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else if (event.repeat || !press(key)) return;
  event.preventDefault();
});
