"use strict";

// The view of the findings is kept in the address, after the #, where it works from a file too:
// #q=retries&file=docs/a.md&rule=cite/&hide=note&shown=100&finding=3fa9c1d2e4
// The address is the one source. The controls write to it, and both they and the list are drawn from it.

const byId = (id) => document.getElementById(id);

// The words of a finding's markup, without its labels. A mark may stand inside a word.
function wordsOf(markup) {
  const entities = { amp: "&", lt: "<", gt: ">", "#34": '"', "#39": "'", "#10": " " };
  return markup
    .replace(/<(?:dt|b|i)>[^<]*|<a class="link"[^<]*|<\/?(?:mark|code|del|ins)[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(amp|lt|gt|#34|#39|#10);/g, (_, name) => entities[name])
    .toLowerCase();
}

// Each line of the block is one finding, escaped by assay. Only those on show become elements.
function readFindings() {
  return byId("every-finding").textContent.trim().split("\n").map((markup) => {
    const [, severity, , rule, , entry, , file, , id] = markup.split('"', 10);
    return { markup, severity, rule, entry, file: Number(file), id, words: null };
  });
}

const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const mostAtOnce = 1000; // on paper, under one entry, or by the address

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

// bringForward moves an item that lies beyond those on show to a place among them.
function bringForward(items, index, onShow, place) {
  if (index >= onShow) items.splice(place, 0, ...items.splice(index, 1));
}

function setUpFindings() {
  const [form, search, file, rule, list, more] = ["filters", "search", "file", "rule", "list", "more"].map(byId);
  const boxes = [...form.querySelectorAll("[name=severity]")];
  const step = Number(list.dataset.step);
  const all = readFindings();
  let matching = all;
  let entries = []; // of the findings that match
  let drawn = null; // the filters that the list shows
  let isTyping = false; // a word is one step for Back, not one for each letter

  const address = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

  function fromControls() {
    const hide = boxes.filter((box) => !box.checked).map((box) => box.value).join();
    return new URLSearchParams(Object.entries({ q: search.value, file: file.value, rule: rule.value, hide }).filter(([, value]) => value));
  }

  // toControls lists what the address asks for and this report does not have.
  function toControls(view) {
    const lacking = [];
    if (search.value !== (view.get("q") ?? "")) search.value = view.get("q") ?? "";
    for (const select of [file, rule]) {
      select.value = view.get(select.id) ?? "";
      if (select.selectedIndex >= 0) continue;
      select.value = "";
      lacking.push(`no finding for the ${select.id} ${view.get(select.id)}`);
    }
    for (const box of boxes) box.checked = !view.get("hide")?.split(",").includes(box.value);
    return lacking;
  }

  function showUpTo(end) {
    for (const [first, ...others] of entries.slice(list.childElementCount, end)) {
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
    const severities = boxes.filter((box) => box.checked).map((box) => box.value);
    const terms = search.value.toLowerCase().replaceAll("`", " ").split(/\s+/).filter(Boolean);
    const [wantedRule, wantedFile] = [rule.value, file.selectedIndex - 1];
    const hasRule = (f) => !wantedRule || (wantedRule.endsWith("/") ? f.rule.startsWith(wantedRule) : f.rule === wantedRule);
    const hasTerms = (f) => terms.every((term) => (f.words ??= wordsOf(f.markup)).includes(term));
    matching = all.filter((f) => severities.includes(f.severity) && (wantedFile < 0 || f.file === wantedFile) && hasRule(f) && hasTerms(f));
    entries = [...Map.groupBy(matching, (f) => f.entry).values()];
    list.replaceChildren();
  }

  // draw shows a view, and gives the element of the finding that it names, if it names one.
  function draw(view) {
    const lacking = toControls(view);
    const shown = Math.min(Math.max(Math.floor(Number(view.get("shown"))) || 0, step), mostAtOnce);
    const id = view.has("finding") ? `finding=${view.get("finding")}` : null;
    const filters = String(fromControls());
    if (filters !== drawn || (id && !byId(id))) filter();
    drawn = filters;

    const isLinked = (f) => f.id === id;
    const at = id ? entries.findIndex((entry) => entry.some(isLinked)) : -1;
    const entry = entries[at];
    if (entry && !byId(id)) {
      bringForward(entry, entry.findIndex(isLinked), mostAtOnce, 1);
      bringForward(entries, at, shown, 0);
    } else if (id && !entry) {
      lacking.push(all.some(isLinked) ? "the linked finding, but the filters hide it" : "no such finding as the link names; it may have been mended");
    }
    showUpTo(shown);
    byId("lacking").hidden = lacking.length === 0;
    byId("lacking").textContent = `This report has ${lacking.join(", and ")}.`;

    list.querySelector(".linked")?.classList.remove("linked");
    if (!entry) return null;
    if (!isLinked(entry[0])) unfold(byId(entry[0].id).querySelector(".others"));
    byId(id).classList.add("linked");
    return byId(id);
  }

  function go(view, how = "pushState") {
    const linked = draw(view);
    const hash = String(view).replaceAll("%2F", "/").replaceAll("%2C", ",");
    if (hash !== location.hash.slice(1)) history[how](null, "", hash ? `#${hash}` : location.href.split("#")[0]);
    return linked;
  }

  function onControls(event) {
    go(fromControls(), isTyping && event.target === search ? "replaceState" : "pushState");
    isTyping = event.target === search;
    if (byId("findings").getBoundingClientRect().top < 0) byId("findings").scrollIntoView();
  }

  // arrive shows the address's view, after a load, Back or Forward, or an edit of the address.
  function arrive(isNew) {
    isTyping = false;
    const view = address();
    const linked = draw(view);
    if (linked) goTo(linked);
    else if (isNew && view.size > 0) byId("findings").scrollIntoView();
  }

  form.addEventListener("input", onControls);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    isTyping = false;
    go(new URLSearchParams());
    search.focus();
  });
  search.addEventListener("blur", () => (isTyping = false));
  more.addEventListener("click", () => {
    const next = list.childElementCount;
    const view = address();
    view.set("shown", next + step);
    go(view, "replaceState");
    showUpTo(next + step);
    goTo(list.children[next], "nearest");
  });
  onLink((hash) => {
    const asked = new URLSearchParams(hash);
    if (asked.has("finding")) {
      const view = address(); // a reader's own link keeps the filters
      view.set("finding", asked.get("finding"));
      goTo(go(view), "nearest");
    } else if (asked.has("file")) {
      go(asked);
      goTo(byId("findings"));
    } else {
      goTo(byId(hash)); // a section, for which the view stays in the address
    }
  });
  addEventListener("popstate", () => arrive(false));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("#search, select")) return;
    event.preventDefault();
    search.focus();
  });
  addEventListener("beforeprint", () => showUpTo(mostAtOnce));

  // The bar wraps as the window narrows, and what takes the focus must be scrolled clear of all its rows.
  const measureBar = () => byId("findings").style.setProperty("--bar", `${form.offsetHeight}px`);
  new ResizeObserver(measureBar).observe(form);
  form.hidden = false;
  measureBar();
  list.replaceChildren();
  arrive(performance.getEntriesByType("navigation")[0]?.type === "navigate");
}

// onLink takes over the plain clicks on links within the page.
function onLink(follow) {
  addEventListener("click", (event) => {
    const hash = event.target.closest("a[href^='#']")?.getAttribute("href").slice(1);
    if (!hash || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow(hash);
  });
}

// goTo moves both the view and the keyboard to an element.
function goTo(element, block = "start") {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}
