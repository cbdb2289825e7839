// Builds elements. Text from a run only ever becomes text nodes and attribute values, never markup.
// The scripts of this folder are joined in the order of their names, and none does anything until showPage().

/**
 * el("td.name", {title: "x"}, children...). Attributes are optional; empty children are left out.
 * @returns {any}
 */
function el(selector, ...content) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  if (content[0]?.constructor === Object) {
    for (const [attribute, value] of Object.entries(content.shift())) {
      if (typeof value === "function") node.addEventListener(attribute, value);
      else node.setAttribute(attribute, value);
    }
  }
  for (const child of content.flat(Infinity)) if (child) node.append(child);
  return node;
}

const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const joined = (nodes, separator = ", ") => nodes.map((node, i) => [i > 0 && separator, node]);
const headings = (...titles) => el("thead", el("tr", titles.map((title) => el("th", { scope: "col" }, title))));
const sourceText = (text) => el("pre", { tabindex: 0 }, text);

// Rules write code between backquotes.
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? el("code", part) : part));

function facts(pairs) {
  const given = pairs.filter(([, value]) => value && value.length !== 0);
  return el("dl.facts", given.map(([label, value]) => [el("dt", label), el("dd", value)]));
}

// The id differs from the address, so that the browser leaves scrolling to us.
function section(name, title, lead, ...content) {
  return el("section", { id: `${name}-section`, "aria-label": title },
    el("h2", title), lead && el("p.lead", lead), content);
}

// A disclosure whose content is built when it is first opened.
function lazyDetails(selector, summary, build) {
  const details = el(selector, el("summary", summary));
  details.expand = () => {
    if (details.children.length === 1) details.append(el("div.inside", build()));
    details.open = true;
    return details;
  };
  details.addEventListener("toggle", () => details.open && details.expand());
  return details;
}
