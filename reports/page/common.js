"use strict";

// Text from the run only ever becomes text nodes and attribute values, never markup.
const data = JSON.parse(document.getElementById("data").textContent);
const rulesById = new Map(data.rules.map((rule) => [rule.id, rule]));

// Each state has a shape and a word of its own, so that none depends on colour.
const LOOKS = {
  Pass: ["good", "✓"], Fail: ["bad", "✕"], Crash: ["bad", "‼"], Timeout: ["bad", "◷"],
  Warn: ["warn", "▲"], Skip: ["quiet", "–"], Missing: ["warn", "?"],
  held: ["good", "✓"], violated: ["bad", "✕"], warned: ["warn", "▲"], recorded: ["info", "●"],
  inconclusive: ["warn", "?"], skipped: ["quiet", "–"], untested: ["quiet", "○"], "not run": ["quiet", "·"],
  conforms: ["good", "✓"], "does not conform": ["bad", "✕"], partial: ["info", "◐"], incomplete: ["warn", "?"],
  regression: ["bad", "▼"], fix: ["good", "✓"], other: ["quiet", "→"],
};
const WORST_FIRST = ["Crash", "Timeout", "Fail", "Missing", "Warn", "Pass", "Skip"];

// el("td.name", {title: "x"}, children...). Attributes are optional; empty children are left out.
function el(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (content[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(content.shift())) {
      if (typeof value === "function") node.addEventListener(name, value);
      else node.setAttribute(name, value);
    }
  }
  for (const child of content.flat(Infinity)) if (child) node.append(child);
  return node;
}

const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const link = (kind, name, text = name) => el("a", { href: `#${kind}=${name}` }, text);
const tag = (tone, text) => el(`span.tag.${tone}`, text);
const glyph = (state) => el("span.glyph", { "aria-hidden": "true" }, LOOKS[state][1]);
const badge = (state, text = state) => el(`span.badge.${LOOKS[state][0]}`, glyph(state), text);
const headings = (...titles) => el("thead", el("tr", titles.map((title) => el("th", { scope: "col" }, title))));

function facts(pairs) {
  return el("dl.facts", pairs.filter(([, value]) => value).map(([label, value]) => [el("dt", label), el("dd", value)]));
}

function section(id, title, lead, ...content) {
  return el("section", { id, "aria-labelledby": `${id}-title` },
    el("h2", { id: `${id}-title` }, title), lead && el("p.lead", lead), content);
}

// A disclosure whose content is built when it is first opened.
function lazyDetails(selector, summary, build) {
  const details = el(selector, el("summary", summary));
  details.expand = () => {
    if (details.children.length === 1) details.append(el("div.inside", build()));
    details.open = true;
  };
  details.addEventListener("toggle", () => details.open && details.expand());
  return details;
}

// Shows a long list a page at a time, which is what keeps a large report quick.
function pagedList(holder, pageSize, render) {
  let items = [];
  let shown = 0;
  const more = el("button.more", { type: "button", click: () => showUpTo(shown + 5 * pageSize) });
  function showUpTo(count) {
    for (; shown < Math.min(count, items.length); ++shown) holder.append(render(items[shown], shown));
    more.hidden = shown === items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
  }
  function show(newItems) {
    items = newItems;
    shown = 0;
    holder.replaceChildren();
    showUpTo(pageSize);
  }
  return { more, show, showUpTo };
}

function searchBox(label, onChange) {
  const box = el("input", { type: "search", "aria-label": label, placeholder: label, input: onChange });
  box.accepts = (text) => box.value.toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));
  return box;
}

// Toggle buttons that narrow a list; with none pressed, everything shows.
function chips(label, choices, onChange) {
  const chosen = new Set();
  const buttons = new Map();
  const group = el("div.chips", { role: "group", "aria-label": label });
  group.choose = (keys) => {
    chosen.clear();
    for (const key of keys) chosen.add(key);
    for (const [key, button] of buttons) button.setAttribute("aria-pressed", chosen.has(key));
  };
  for (const [key, content, count] of choices.filter(([, , count]) => count > 0)) {
    const click = () => {
      group.choose(chosen.has(key) ? [...chosen].filter((other) => other !== key) : [...chosen, key]);
      onChange();
    };
    buttons.set(key, el("button", { type: "button", "aria-pressed": false, click }, content, el("b", number(count))));
  }
  group.append(...buttons.values());
  group.accepts = (...keys) => chosen.size === 0 || keys.some((key) => chosen.has(key));
  return group;
}

function copyButton(label, text) {
  const button = el("button.copy", { type: "button", "aria-live": "polite", click: copy }, label);
  // navigator.clipboard is absent on the plain HTTP of many CI servers; this works there too.
  function copy() {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    document.removeEventListener("copy", fill);
    setTimeout(() => (button.textContent = label), 1500);
  }
  return button;
}

function command(text) {
  return text && el("div.command", el("span.label", "Rerun"), el("code", text), copyButton("Copy", text));
}

const sourceText = (text) => el("pre", { tabindex: 0 }, text);

function callList(calls) {
  const line = (call) => {
    const [, name = "", rest] = call.match(/^(\s*gl\w+)?(.*)$/s);
    return el(call.startsWith("/*") ? "li.comment" : "li", el(/TexCoord/.test(name) ? "b" : "span", name), rest);
  };
  return calls.length > 0 && el("ol.calls", { "aria-label": "Calls" }, calls.map(line));
}

// Marks the components of "(1, 2, 3, 4)" that differ from the other value's. A range is left unmarked.
function markedValue(value, other) {
  const partsOf = (text) => text.match(/^\(([^()]*)\)$/)?.[1].split(", ") ?? [];
  const [parts, others] = [partsOf(value), partsOf(other)];
  if (parts.length === 0 || parts.length !== others.length) return value;
  const differs = (part, i) => part !== others[i] && !/ |any/.test(part + others[i]);
  return ["(", parts.map((part, i) => [i > 0 && ", ", differs(part, i) ? el("mark", part) : part]), ")"];
}

// What a failure and a finding share: the calls, expected beside observed, and the rule.
function disagreement(failure, ruleName) {
  const rule = rulesById.get(failure.rule);
  const value = (tone, label, text, other) =>
    el(`div.value.${tone}`, el("span.label", label), el("code", markedValue(text, other)));
  return el("div.disagreement",
    callList(failure.calls),
    el("div.judgement",
      el("p.what", failure.what),
      el("div.values",
        value("good", "Expected", failure.expected, failure.observed),
        value("bad", "Observed", failure.observed, failure.expected)),
      failure.rule && el("p.rule", el("b", ruleName(failure.rule)), " ", prose(rule?.statement ?? ""), " ",
        rule && sourceOf(rule))));
}

const sourceOf = (rule) => el("span.source", prose([rule.category, rule.applies, rule.source].filter(Boolean).join(" · ")));

// Rules write code between backquotes.
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? el("code", part) : part));

function reproducer(finding) {
  if (!finding.reproducer) return null;
  const file = `${finding.name}.c`;
  const href = URL.createObjectURL(new Blob([finding.reproducer], { type: "text/plain" }));
  return el("div.reproducer",
    lazyDetails("details", ["Reproducer ", el("code", `repro/${file}`)], () => sourceText(finding.reproducer)),
    el("div.actions", copyButton("Copy C source", finding.reproducer), el("a.button", { href, download: file }, "Save")));
}

function statusBar(counts) {
  const present = WORST_FIRST.filter((status) => counts[status]);
  return el("div.tally",
    el("div.bar", { "aria-hidden": "true" },
      present.map((status) => el(`span.${LOOKS[status][0]}`, { style: `flex-grow: ${counts[status]}` }))),
    el("p", present.map((status) => badge(status, `${number(counts[status])} ${status}`))));
}

function showPage(title, sections, ...content) {
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  const switchTheme = () => (root.dataset.theme = isDark() ? "light" : "dark");
  document.title = `${title} · texcoord-cts`;
  document.body.append(
    el("header.top", el("nav", { "aria-label": "Sections" },
      el("a.brand", { href: "#" }, "texcoord-cts"),
      sections.map((node) => el("a", { href: `#${node.id}` }, node.firstChild.textContent)),
      el("button", { type: "button", id: "theme", click: switchTheme }, "Light / dark"))),
    el("main", content, sections),
    el("footer", "Made by texcoord-cts, a test suite for glMultiTexCoord. This is no Khronos certification."));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    document.querySelector("#cases input").focus();
  });
}

// Follows links such as #case=NAME. Each finder brings its element into the page, and gives it.
function followLinks(finders) {
  function follow() {
    const [, kind, name] = location.hash.match(/^#(\w+)=(.*)$/) ?? [];
    const node = Object.hasOwn(finders, kind) && finders[kind](name);
    if (!node) return;
    document.querySelector(".linked")?.classList.remove("linked");
    node.classList.add("linked");
    node.scrollIntoView();
    const focused = node.matches("details") ? node.firstChild : Object.assign(node, { tabIndex: -1 });
    focused.focus({ preventScroll: true });
  }
  addEventListener("hashchange", follow);
  // A link to where the address already points changes nothing, yet its target may be filtered out by now.
  document.addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && follow());
  follow();
}
