"use strict";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const root = document.documentElement;

// Storage can be forbidden, above all to a file. The theme then lasts as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme === system ? "" : theme;
  withStorage((storage) => storage.setItem("theme", root.dataset.theme));
}

async function copyCommand(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    getSelection().selectAllChildren(code);
  }
}

function lightNeighbours({ target }) {
  for (const lit of all(".graph .lit")) lit.classList.remove("lit");
  const node = target.closest?.("[data-node]");
  if (!node) return;
  const graph = node.closest(".graph");
  const ends = (line) => [line.dataset.source, line.dataset.target];
  const lines = all("path", graph).filter((line) => ends(line).includes(node.dataset.node));
  const near = new Set(lines.flatMap(ends));
  const nodes = all("[data-node]", graph).filter((other) => near.has(other.dataset.node));
  for (const part of [node, ...nodes, ...lines]) part.classList.add("lit");
}

root.dataset.theme = withStorage((storage) => storage.getItem("theme")) ?? "";
addEventListener("pointerover", lightNeighbours);
addEventListener("focusin", lightNeighbours);
addEventListener("click", ({ target }) => {
  if (target.closest("#theme")) switchTheme();
  if (target.matches("[data-copy]")) copyCommand(target);
  if (!target.closest(".scope")) one(".scope")?.removeAttribute("open");
});
