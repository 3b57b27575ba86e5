// Filters the list of claims, and moves about the graph. Every page can be read without it.
"use strict";

// Words between single spaces, with no case, accents or punctuation. "43.1" stays one word.
function plain(text) {
  const letters = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return ` ${(letters.match(/[\p{L}\p{N}]+(\.\d+)*|[^\s\p{P}]/gu) ?? []).join(" ")} `;
}

function filterClaims(form) {
  const list = document.getElementById("listing");
  const items = [...list.children].map((element) => ({
    element,
    id: plain(element.querySelector("code").textContent),
    sources: JSON.parse(element.dataset.sources),
    text: plain(`${element.textContent} ${element.dataset.more} ${element.dataset.sources}`),
  }));
  const fields = [...form.elements];
  const { q, verdict, source } = form.elements;

  function apply() {
    const phrase = plain(q.value);
    // A number must match whole, so that 13 does not find 130.
    const words = phrase.split(" ").map((word) => (/^\d+$/.test(word) ? ` ${word}` : word));
    const has = (text, word) => text.includes(word[0] === " " ? `${word} ` : word) || text.includes(`${word}.`);
    const found = items.filter(
      ({ element, text, sources }) =>
        words.every((word) => has(text, word)) &&
        (!verdict.value || element.dataset.verdict === verdict.value) &&
        (!source.value || sources.includes(source.value)),
    );
    const rank = ({ id, sources, text }) =>
      [id === phrase, plain(sources.join()).includes(phrase), id.includes(phrase), text.includes(phrase), true].indexOf(true);
    if (phrase.trim()) found.sort((a, b) => rank(a) - rank(b));
    list.replaceChildren(...found.map((item) => item.element));
    document.getElementById("shown").textContent = found.length;
  }

  const asked = new URLSearchParams(location.search);
  for (const field of fields) {
    const value = asked.get(field.name) ?? "";
    field.value = value;
    if (field.value !== value) field.add?.(new Option(`${value} (no such claims)`, value, true, true));
  }
  form.addEventListener("input", () => {
    apply();
    const address = new URL(location);
    address.search = new URLSearchParams(fields.filter((f) => f.value).map((f) => [f.name, f.value]));
    history.replaceState(null, "", address);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  apply();
}

// A diagram is one tab stop, and the arrow keys move within it.
function walkByArrows(diagram) {
  const links = [...diagram.querySelectorAll("a")];
  const stopAt = (link) => links.forEach((other) => (other.tabIndex = other === link ? 0 : -1));
  stopAt(links[0]);
  diagram.addEventListener("focusin", (event) => stopAt(event.target));
  diagram.addEventListener("keydown", (event) => {
    const here = links.indexOf(event.target);
    const next = links[{ ArrowUp: here - 1, ArrowDown: here + 1, Home: 0, End: links.length - 1 }[event.key]];
    if (next) event.preventDefault();
    next?.focus();
  });
}

function traceArcs(diagram) {
  const rows = [...diagram.querySelectorAll("li")];
  const arcs = [...diagram.querySelectorAll("path")];

  function trace(row) {
    const near = new Set([row]);
    for (const arc of arcs) {
      const ends = [arc.dataset.start, arc.dataset.end].map((index) => rows[index]);
      if (arc.classList.toggle("traced", ends.includes(row))) ends.forEach((end) => near.add(end));
    }
    for (const other of rows) other.classList.toggle("traced", near.has(other));
  }

  for (const type of ["pointerover", "focusin"]) {
    diagram.addEventListener(type, (event) => trace(event.target.closest("li")));
  }
  for (const type of ["pointerleave", "focusout"]) diagram.addEventListener(type, () => trace(null));
}

document.querySelectorAll("form.filters").forEach(filterClaims);
document.querySelectorAll(".diagram").forEach(traceArcs);
document.querySelectorAll(".diagram").forEach(walkByArrows);
