// Search and filters. The page is whole without them, and this script only ever hides cards.

/**
 * @param {Element} card
 * @param {string} selector
 */
const textsIn = (card, selector) =>
  Array.from(card.querySelectorAll(selector), (element) => element.textContent.toLowerCase());

/** @param {HTMLFormElement} form */
function enableFilters(form) {
  const search = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const count = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const list = /** @type {HTMLElement} */ (document.getElementById("list"));
  const noMatch = /** @type {HTMLElement} */ (document.getElementById("no-match"));
  const menus = [...form.querySelectorAll("select")];
  const cards = Array.from(list.querySelectorAll("article"), (element) => ({
    element,
    text: textsIn(element, ".searched").join("\n"),
    // Any short word turns up somewhere inside base64, so codes match only from their start.
    codes: textsIn(element, "code"),
  }));

  function apply() {
    const words = search.value.toLowerCase().split(/\s+/);
    const chosen = menus.filter((menu) => menu.value);
    let shown = 0;
    for (const { element, text, codes } of cards) {
      const matches =
        chosen.every(({ name, value }) => element.dataset[name]?.split(" ").includes(value)) &&
        words.every((word) => text.includes(word) || codes.some((code) => code.startsWith(word)));
      element.hidden = !matches;
      shown += Number(matches);
    }
    count.textContent = `${shown.toLocaleString("en")} of ${cards.length.toLocaleString("en")}`;
    noMatch.hidden = shown > 0;
  }

  function clear() {
    for (const control of [search, ...menus]) control.value = "";
    apply();
  }

  form.addEventListener("input", apply);
  form.addEventListener("reset", clear);
  form.addEventListener("submit", (event) => event.preventDefault());

  // A count or a rule elsewhere on the page is a shortcut to one choice of a menu.
  for (const menu of menus) {
    for (const button of document.querySelectorAll("button")) {
      if (button.name !== menu.name) continue;
      button.addEventListener("click", () => {
        clear();
        menu.value = button.value;
        apply();
        list.scrollIntoView();
        menu.focus({ preventScroll: true });
      });
    }
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      search.select();
      search.focus();
    } else if (event.key === "Escape") {
      clear();
    }
  });

  form.hidden = false;
  apply();
}

/**
 * Paper cannot be unfolded, and a printed record needs every rule.
 * @param {HTMLDetailsElement} details
 */
function unfoldInPrint(details) {
  let wasOpen = details.open;
  addEventListener("beforeprint", () => {
    wasOpen = details.open;
    details.open = true;
  });
  addEventListener("afterprint", () => (details.open = wasOpen));
}

const form = document.querySelector("form");
if (form) enableFilters(form);

const otherRules = document.getElementById("other-rules");
if (otherRules instanceof HTMLDetailsElement) unfoldInPrint(otherRules);
