// Answers the query in the page's address from `searchIndex`, which `_ext/search.py` writes.
// `Stemmer` and `stopwords` are Sphinx's.
const MOST_RESULTS = 30;
const FORMULA = /(\\\(.*?\\\))/;
const WORD = /(\p{Script=Han}|[^\p{Script=Han}\p{P}\p{S}\s]+)/u; // Chinese has no spaces.
const stemmer = new Stemmer();
const stems = new Map();

// The book's spelling is British, and many readers' is American.
function stem(word) {
  if (!stems.has(word)) {
    const american = word.replace(/(?<=..)is(?=e|ation|ing)/, "iz").replace(/(?<=...)our/, "or")
      .replace(/^centre?(?=s?$|ed|ing)/, "center").replace(/^programme/, "program");
    stems.set(word, stemmer.stemWord(american));
  }
  return stems.get(word);
}

const words = (text) => text.normalize("NFKC").toLowerCase().replace(/['’]s\b|\\[a-z]+/g, " ")
  .split(WORD).filter((_, place) => place % 2).map(stem);
const spaced = (text) => ` ${words(text).join(" ")} `;
const joined = (text) => words(text).join("");
const count = (text, piece) => text.split(piece).length - 1;

for (const entry of searchIndex) {
  entry.address = `${entry.page}.html#${entry.anchor}`;
  [entry.heading, entry.body] = [spaced(entry.title), entry.text.map(spaced).join("|")];
}

// The entries that hold every one of `pieces`, the most relevant first.
function ranked(pieces) {
  const hits = (text) => Math.min(...pieces.map((piece) => count(text, piece)));
  const weights = { term: 4, section: 1, symbol: 0.5, exercise: 0, code: 0.2 };
  const score = ({ kind, heading, body }) =>
    weights[kind] * (5 * hits(heading) + Math.log1p(hits(heading + body)) / (kind === "term" ? 8 : 1));
  return searchIndex.map((entry) => [score(entry), entry]).filter(([points]) => points > 0)
    .sort(([a], [b]) => b - a).map(([, entry]) => entry);
}

function search(query) {
  // "Break point" and "breakpoint" are one name, but a name in code must be met exactly.
  const isExact = ({ names }) => names.includes(query);
  const isNamed = (entry) =>
    entry.kind === "code" ? isExact(entry) : entry.names.some((name) => joined(name) === joined(query));
  const named = searchIndex.filter(isNamed).sort((a, b) => isExact(b) - isExact(a));
  const term = named.find(({ kind }) => kind === "term");
  const taught = searchIndex.filter(({ address }) => address === term?.taughtAt);

  // The chapters are in English, so a term that they never spell this way is sought by its name.
  const inProse = (pieces) => ranked(pieces).some(({ kind }) => kind === "section");
  const phrase = [spaced(query)];
  const apart = words(query).filter((word) => !stopwords.includes(word)).map((word) => ` ${word}`);
  const attempts = term ? [phrase, [spaced(term.names[1])]] : [phrase, apart];
  const pieces = attempts.find((attempt) => attempt.length && inProse(attempt)) ?? phrase;
  const asked = [...named.filter(({ kind }) => kind !== "code"), ...taught, ...named];
  return { found: [...new Set([...asked, ...ranked(pieces), ...ranked(phrase)])], pieces };
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function highlighted(text, pieces) {
  const sought = pieces.flatMap((piece) => piece.trim().split(" "));
  const mark = (part) => (sought.includes(words(part)[0]) ? element("mark", part) : part);
  return text.split(FORMULA).flatMap((part, place) =>
    place % 2 ? Object.assign(element("span", part), { className: "math" }) : part.split(WORD).map(mark));
}

function result({ address, title, pageTitle, text }, pieces) {
  const sentences = text.flatMap((passage) => passage.split(/(?<=[.?!]) (?=[A-Z])/));
  // Of two that match as well, a whole sentence says more than a title does.
  const matches = (sentence) =>
    pieces.filter((piece) => spaced(sentence).includes(piece)).length + /[.?!]$/.test(sentence) / 2;
  const excerpt = sentences.toSorted((a, b) => matches(b) - matches(a))[0] ?? "";
  return element(
    "li",
    Object.assign(element("a", ...highlighted(title, [])), { href: address }),
    element("small", title === pageTitle ? "" : pageTitle),
    element("p", ...highlighted(excerpt, pieces)),
  );
}

const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
const box = document.querySelector(".bd-search-container input");
box.value = query;
if (query) {
  const { found, pieces } = joined(query) ? search(query) : { found: [] };
  const shown = found.slice(0, MOST_RESULTS);
  document.querySelector("#search-results").append(...shown.map((entry) => result(entry, pieces)));
  document.querySelector("#search-status").textContent =
    !found.length ? `Nothing matches “${query}”. Try fewer words.`
    : found.length > shown.length ? `The best ${shown.length} of ${found.length} results.`
    : `${found.length} result${found.length > 1 ? "s" : ""}.`;
  window.MathJax?.typesetPromise?.();
} else box.focus();
