const TYPING_MS = 150;
const DOUBLE_CLICK_MS = 500;
const previewTimers = new WeakMap();
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

async function preview(editor) {
  const asked = String(new URLSearchParams(new FormData(editor)));
  const place = one(".preview", editor);
  editor.dataset.asked = asked;
  try {
    const response = await fetch(editor.dataset.preview, { method: "POST", body: asked });
    if (!response.ok) throw new Error(response.statusText);
    const answer = parse(await response.text());
    // An answer that comes late is about words that are no longer there.
    if (editor.dataset.asked === asked) place.replaceChildren(...answer.body.childNodes);
  } catch (error) {
    place.textContent = `The guard could not be tried: ${error.message}.`;
  }
}

function previewSoon(editor) {
  clearTimeout(previewTimers.get(editor));
  previewTimers.set(editor, setTimeout(preview, TYPING_MS, editor));
}

// An editor that arrives open says so before the rest of its form has been parsed.
async function previewOpened(details) {
  await parsed;
  preview(one(".editor", details));
}

function takeGuard(button) {
  const { elements } = button.form;
  elements.guard.value = button.dataset.guard;
  elements.action.value = button.dataset.action;
  preview(button.form);
}

function countTicks(changed) {
  const boxes = all("[data-tick]");
  if (changed.id === "tick-all") for (const box of boxes) box.checked = changed.checked;
  const ticked = boxes.filter((box) => box.checked).length;
  one("#tick-all").checked = ticked === boxes.length;
  one("#ticked").textContent = `${ticked} of ${boxes.length} ticked`;
  for (const button of all("#bulk button")) button.disabled = !ticked;
}

addEventListener("input", ({ target }) => {
  if (target.form?.matches(".editor")) previewSoon(target.form);
  if (target.matches("#tick-all, [data-tick]")) countTicks(target);
});
addEventListener("toggle", ({ target }) => target.matches(".opens[open]") && previewOpened(target), true);
addEventListener("click", ({ target }) => target.matches("[data-guard]") && takeGuard(target));
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".trial input")) event.preventDefault(); // It would save.
});

// The second click of a double click must neither send a form again, nor press what the next page has there.
addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (root.classList.contains("sent")) event.preventDefault();
  root.classList.add("sent");
});
addEventListener("pageshow", () => root.classList.remove("sent"));
if (new URLSearchParams(location.search).has("done") || location.pathname.startsWith("/forget")) {
  root.classList.add("settling");
  addEventListener("DOMContentLoaded", () => setTimeout(() => root.classList.remove("settling"), DOUBLE_CLICK_MS));
}
