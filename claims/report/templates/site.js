// Filters the list of claims, and traces arcs in the graph. Every page can be read without it.
"use strict";

function filterClaims(form) {
  const plain = (text) => text.toLowerCase().replaceAll("_", " ");
  const items = [...document.querySelectorAll("#listing > li")].map((element) => ({
    element,
    text: plain(`${element.textContent} ${element.dataset.more}`),
    sources: JSON.parse(element.dataset.sources),
  }));
  const { q, verdict, source } = form.elements;

  function apply() {
    const words = plain(q.value).split(/\s+/);
    for (const { element, text, sources } of items) {
      element.hidden = !(
        words.every((word) => text.includes(word)) &&
        (!verdict.value || element.dataset.verdict === verdict.value) &&
        (!source.value || sources.includes(source.value))
      );
    }
    document.getElementById("shown").textContent = items.filter((i) => !i.element.hidden).length;
  }

  const asked = new URLSearchParams(location.search);
  for (const field of [q, verdict, source]) field.value = asked.get(field.name) ?? "";
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", apply);
  apply();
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
