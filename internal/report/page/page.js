"use strict";

const byId = (id) => document.getElementById(id);

function setUpTheme() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    show();
  });
  system.addEventListener("change", show);
  show();
  button.hidden = false;
}

// The words of a finding's markup, without its labels. A mark may stand inside a word.
function wordsOf(markup) {
  const entities = { amp: "&", lt: "<", gt: ">", "#34": '"', "#39": "'", "#10": " " };
  return markup
    .replace(/<(?:dt|b)>[^<]*|<\/?(?:mark|code)[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(amp|lt|gt|#34|#39|#10);/g, (_, name) => entities[name])
    .toLowerCase();
}

// Each line of the block is one finding, escaped by assay. Only those on show become elements.
function readFindings() {
  return byId("every-finding").textContent.trim().split("\n").map((markup) => {
    const [, severity, , rule, , entry] = markup.split('"', 6);
    return { markup, severity, rule, entry, words: null };
  });
}

const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const mostAtOnce = 1000; // on paper, or under one entry

// fold puts the other findings of an entry under its first. They become elements when unfolded.
function fold(item, others) {
  if (others.length === 0) return;
  const details = item.appendChild(document.createElement("details"));
  details.className = "others";
  details.appendChild(document.createElement("summary")).textContent = `${plural(others.length, "more place")} with this cause`;
  const fill = () => {
    if (details.childElementCount > 1) return;
    details.appendChild(document.createElement("ol")).innerHTML = others.slice(0, mostAtOnce).map((f) => f.markup).join("");
    if (others.length <= mostAtOnce) return;
    details.appendChild(document.createElement("p")).textContent = `And ${number(others.length - mostAtOnce)} more, which the search finds.`;
  };
  details.addEventListener("toggle", fill);
}

// explain copies the rule's reasons into a finding.
function explain(item) {
  const facts = byId("rule-" + item.dataset.rule)?.querySelector("dl");
  if (!facts) return;
  const details = item.appendChild(document.createElement("details"));
  details.appendChild(document.createElement("summary")).textContent = "Why it matters, and the remedy";
  details.append(facts.cloneNode(true));
  item.querySelector("a.rule").removeAttribute("href"); // one stop for the Tab key is enough
}

function setUpFindings() {
  const [form, search, list, more] = ["filters", "search", "list", "more"].map(byId);
  const step = Number(list.dataset.step);
  const all = readFindings();
  let matching = all;
  let entries = []; // of the findings that match

  function showUpTo(end) {
    const start = list.childElementCount;
    for (const [first, ...others] of entries.slice(start, end)) {
      list.insertAdjacentHTML("beforeend", first.markup);
      fold(list.lastElementChild, others);
      explain(list.lastElementChild);
    }
    const shown = list.childElementCount;
    const left = entries.length - shown;
    let count = plural(all.length, "finding");
    if (matching.length < all.length) count = `${number(matching.length)} of ${count}`;
    if (entries.length < matching.length) count += ` with ${plural(entries.length, "cause")}`;
    byId("count").textContent = left > 0 ? `${count}, the first ${number(shown)} shown` : count;
    byId("none").hidden = shown > 0;
    more.hidden = left === 0;
    more.textContent = `Show ${Math.min(step, left)} more`;
  }

  function filter() {
    const severities = new FormData(form).getAll("severity");
    const rule = byId("rule").value;
    const terms = search.value.toLowerCase().replaceAll("`", " ").split(/\s+/).filter(Boolean);
    const hasRule = (f) => !rule || (rule.endsWith("/") ? f.rule.startsWith(rule) : f.rule === rule);
    const hasTerms = (f) => terms.every((term) => (f.words ??= wordsOf(f.markup)).includes(term));
    matching = all.filter((f) => severities.includes(f.severity) && hasRule(f) && hasTerms(f));
    entries = [...Map.groupBy(matching, (f) => f.entry).values()];
    list.replaceChildren();
    showUpTo(step);
    if (byId("findings").getBoundingClientRect().top < 0) byId("findings").scrollIntoView();
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields change only after the event.
  form.addEventListener("reset", () => setTimeout(() => (filter(), search.focus())));
  more.addEventListener("click", () => {
    const next = list.childElementCount;
    showUpTo(next + step);
    list.children[next].tabIndex = -1;
    list.children[next].focus();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("#search, select")) return;
    event.preventDefault();
    search.focus();
  });
  addEventListener("beforeprint", () => showUpTo(mostAtOnce));
  form.hidden = false;
  filter();
}

// Paper cannot be unfolded. A finding's reasons stay folded, as the rules have a section of their own.
function setUpPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = document.querySelectorAll("details:not([open]):is(.others, :not(.finding *))");
    for (const details of folded) {
      details.open = true;
      details.dispatchEvent(new Event("toggle")); // the browser's own would come after the page is laid out
    }
  });
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
}

setUpTheme();
if (byId("findings")) setUpFindings();
setUpPrinting(); // last, so that it unfolds the findings that are added for paper
