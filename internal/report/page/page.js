// This follows findings.js in one script.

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

// unfold opens a fold and fills it at once. The browser's own event would come after the page is laid out.
function unfold(details) {
  details.open = true;
  details.dispatchEvent(new Event("toggle"));
}

// Paper cannot be unfolded. A finding's reasons stay folded, as the rules have a section of their own.
function setUpPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = document.querySelectorAll("details:not([open]):is(.others, :not(.finding *))");
    folded.forEach(unfold);
  });
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
}

setUpTheme();
if (byId("findings")) setUpFindings();
setUpPrinting(); // last, so that it unfolds the findings that are added for paper
