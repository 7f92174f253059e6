const AT_ONCE = 100;
let mostShown = AT_ONCE;

function showView(view) {
  for (const each of all(".view")) each.hidden = each !== view;
  for (const link of all(".side nav a")) link.ariaCurrent = link.hash === `#${view.id}` ? "page" : null;
}

function filterMemories(wanted = null) {
  const words = one("#search").value.toLowerCase().split(/\s+/).filter(Boolean);
  let matches = 0;
  for (const memory of all("#memories details")) {
    const text = words.length ? memory.textContent.toLowerCase() : "";
    const isMatch = words.every((word) => text.includes(word));
    matches += isMatch;
    memory.hidden = !(memory === wanted || (isMatch && matches <= mostShown));
  }
  one("#matches").textContent = words.length ? `With all of these words: ${matches}` : "";
  one("#older").hidden = matches <= mostShown;
}

function follow() {
  const target = document.getElementById(location.hash.slice(1) || "corrections");
  const view = target?.closest(".view");
  if (!view) return;
  showView(view);
  if (target === view) return scrollTo(0, 0);
  filterMemories(target);
  target.open = true;
  one("summary", target).focus();
}

// Or the browser would lay out thousands of memories that are about to be hidden.
root.classList.add("loading");
addEventListener("hashchange", follow);
addEventListener("DOMContentLoaded", () => {
  showView(one(".view"));
  filterMemories();
  root.classList.remove("loading");
  follow();
  one("#search").addEventListener("input", () => {
    history.replaceState(null, "", "#memories");
    showView(one("#memories"));
    filterMemories();
  });
  one("#older").addEventListener("click", () => {
    mostShown += AT_ONCE;
    filterMemories();
  });
});
