
"use strict";
const element = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const foldedAtFirst = new Set(all("details:not([open])"));
const rows = all(".tree .row:not(.head)").map((row) => ({
  node: row.tagName === "SUMMARY" ? row.parentElement : row,
  faulty: row.querySelector("a") !== null,
  text: [row.querySelector(".name").title, ...all(".type, a", row).map((part) => part.textContent)].join(" ").toLowerCase(),
}));
const findings = all("article").map((node) => ({
  node,
  faulty: true,
  text: `${node.dataset.rule} ${node.querySelector("h3").textContent}`.toLowerCase(),
}));

// What matches stays, with the groups around it unfolded.
function filter() {
  const words = element("filter").value.toLowerCase().split(" ").filter(Boolean);
  const onlyFaulty = element("faulty").checked;
  const active = words.length > 0 || onlyFaulty;
  for (const group of all("details")) {
    group.hidden = active;
    group.open = active || !foldedAtFirst.has(group);
  }
  const matches = (item) => (item.faulty || !onlyFaulty) && words.every((word) => item.text.includes(word));
  for (const item of [...rows, ...findings]) {
    item.node.hidden = !matches(item);
    for (let group = item.node; matches(item) && group; group = group.parentElement.closest("details")) {
      group.hidden = false;
    }
  }
  element("shown").textContent = active
    ? `${findings.filter(matches).length} of ${findings.length} findings, ${rows.filter(matches).length} of ${rows.length} fields`
    : "";
}

element("tools").hidden = false;
element("filter").addEventListener("input", filter);
element("faulty").addEventListener("change", filter);
element("unfold").addEventListener("click", () => all("details").forEach((group) => (group.open = true)));
element("fold").addEventListener("click", () => all("details").forEach((group) => (group.open = false)));
for (const link of all(".tree a")) {
  link.addEventListener("click", () => {
    const finding = element(link.hash.slice(1));
    finding.hidden = finding.parentElement.hidden = false;
    finding.parentElement.open = true;
  });
}
