const REFRESH_MS = 5000;
let drawn = "";
let replays = Promise.resolve();

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Each replay reads every transcript, so they run one at a time, and only once they come into view.
const comingIntoView = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    comingIntoView.unobserve(target);
    replays = replays.then(() => loadReplay(target));
  }
});

async function loadReplay(place) {
  try {
    const response = await fetch(place.dataset.load);
    if (!response.ok) throw new Error(response.statusText);
    place.replaceChildren(...parse(await response.text()).body.childNodes);
  } catch (error) {
    place.textContent = `The guard could not be tried on past sessions: ${error.message}.`;
  }
}

function watchReplays() {
  for (const place of all("[data-load]")) comingIntoView.observe(place);
}

// What someone has opened, selected or moved to must not change under their hands.
const isInUse = () =>
  one("#page .opens[open], #page .actions:hover, #page [data-tick]:checked") ||
  (document.hasFocus() && (one("#page details[open], #page :focus") || !getSelection().isCollapsed));

async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  one("#stopped").hidden = Boolean(response) && response.status !== 401;
  if (!response?.ok) return;
  const fresh = parse(await response.text());
  const page = one("#page", fresh);
  if (page.innerHTML === drawn || isInUse()) return;
  drawn = page.innerHTML;
  one("#page").replaceWith(page);
  if (!one(".side nav :focus")) one(".side nav").replaceWith(one(".side nav", fresh));
  watchReplays();
}

async function keepFresh() {
  try {
    if (!document.hidden) await refresh();
  } finally {
    setTimeout(keepFresh, REFRESH_MS);
  }
}

addEventListener("DOMContentLoaded", () => {
  drawn = one("#page")?.innerHTML;
  watchReplays();
  if (one("[data-refresh]")) setTimeout(keepFresh, REFRESH_MS);
});
