// Search and filters, which the address keeps. They hide cards, and list as rows what has no card.

/** How many rows are listed at a time. */
const ROWS = 200;

/**
 * @typedef {object} Searchable
 * @property {string} text in lower case
 * @property {string[]} codes Any short word turns up inside base64, so these match only from their start.
 * @property {string[]} facets the words for each menu, with spaces between them
 */

const grouped = (/** @type {number} */ number) => number.toLocaleString("en");
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Element} card
 * @param {string} selector
 */
const textsIn = (card, selector) =>
  Array.from(card.querySelectorAll(selector), (element) => element.textContent.toLowerCase());

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} textContent
 */
const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

/**
 * The rows of `report/html/index.rs`: a title, a path, a remark, and then the facets.
 * @returns {string[][]}
 */
function readIndex() {
  const { texts, rows } = /** @type {{ texts: string[], rows: number[][] }} */ (JSON.parse(byId("index").textContent));
  return rows.map((row) => row.map((at) => texts[at]));
}

/** @param {string[]} row */
function listItem([title, path, remark, badge, ...facets]) {
  const item = document.createElement("li");
  item.append(
    element("span", `badge ${badge}`, badge),
    element("b", "", title),
    element("small", "", path),
    ...facets.filter(Boolean).map((facet) => element("small", "rule", facet)),
    remark && element("p", "", remark),
  );
  return item;
}

/**
 * Makes the function that lists rows beneath the cards, a few at a time.
 * @param {HTMLElement} box
 */
function rowLister(box) {
  const list = /** @type {HTMLOListElement} */ (box.querySelector("ol"));
  const more = /** @type {HTMLButtonElement} */ (box.querySelector("button"));
  return (/** @type {string[][]} */ rows) => {
    const extend = () => {
      list.append(...rows.slice(list.children.length, list.children.length + ROWS).map(listItem));
      more.hidden = list.children.length === rows.length;
      more.textContent = `Show more (${grouped(rows.length - list.children.length)} left)`;
    };
    box.hidden = rows.length === 0;
    more.onclick = extend;
    list.replaceChildren();
    extend();
  };
}

/** @param {HTMLFormElement} form */
function enableFilters(form) {
  const search = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const count = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const menus = [...form.querySelectorAll("select")];
  const controls = [search, ...menus];
  const cards = Array.from(document.querySelectorAll("article"), (card) => ({
    card,
    text: textsIn(card, ".searched").join("\n"),
    codes: textsIn(card, ".code"),
    facets: menus.map(({ name }) => card.dataset[name] ?? ""),
  }));
  const rows = readIndex();
  const listRows = rowLister(byId("lines"));
  /** @type {Searchable[] | undefined} Made for the first search, so that the page opens sooner. */
  let lines;

  function apply() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = menus.map((menu) => menu.value);
    const matches = (/** @type {Searchable} */ { text, codes, facets }) =>
      chosen.every((value, at) => !value || facets[at].split(" ").includes(value)) &&
      words.every((word) => text.includes(word) || codes.some((code) => code.startsWith(word)));

    let found = rows;
    if (controls.some((control) => control.value)) {
      const searchable = (lines ??= rows.map((row) => ({ text: row.join("\n").toLowerCase(), codes: [], facets: row.slice(3) })));
      found = rows.filter((_, at) => matches(searchable[at]));
    }
    listRows(found);
    for (const each of cards) each.card.hidden = !matches(each);
    const shown = found.length + cards.filter(({ card }) => !card.hidden).length;
    count.textContent = `${grouped(shown)} of ${grouped(cards.length + rows.length)}`;
    byId("no-match").hidden = shown > 0;
  }

  function applyAndKeep() {
    apply();
    const set = controls.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    history.replaceState(null, "", `#${new URLSearchParams(set)}`);
  }

  /** @param {Record<string, string>} values */
  function setOnly(values) {
    for (const control of controls) control.value = values[control.name] ?? "";
  }

  function clear() {
    setOnly({});
    applyAndKeep();
  }

  function followAddress() {
    // A link within the page, such as #waived, leaves the filters as they are.
    const isQuery = location.hash.includes("=");
    if (isQuery || !location.hash) setOnly(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
    apply();
    if (isQuery) byId("list").scrollIntoView();
  }

  form.addEventListener("input", applyAndKeep);
  form.addEventListener("reset", clear);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", followAddress);

  // A count or a rule elsewhere on the page is a shortcut to one choice of a menu.
  for (const menu of menus) {
    for (const button of document.querySelectorAll("button")) {
      if (button.name !== menu.name) continue;
      button.addEventListener("click", () => {
        setOnly({ [menu.name]: button.value });
        applyAndKeep();
        byId("list").scrollIntoView();
        menu.focus({ preventScroll: true });
      });
    }
  }

  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      search.select();
      search.focus();
    } else if (event.key === "Escape") {
      clear();
    }
  });

  form.hidden = false;
  followAddress();
}

const form = document.querySelector("form");
if (form) enableFilters(form);
