// Long lists, and the buttons that narrow them.

// Shows a list a page at a time, which is what keeps a large report quick.
function pagedList(holder, pageSize, render) {
  let items = [];
  let shown = 0;
  const more = el("button.more", { type: "button", click: () => showUpTo(shown + 5 * pageSize) });
  function showUpTo(count) {
    for (; shown < Math.min(count, items.length); ++shown) holder.append(render(items[shown], shown));
    for (; shown > count; --shown) holder.lastChild.remove();
    more.hidden = shown === items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
  }
  more.showAll = () => {
    const before = shown;
    showUpTo(items.length);
    return () => showUpTo(before);
  };
  function show(newItems) {
    showUpTo(0);
    items = newItems;
    showUpTo(pageSize);
  }
  return { more, show };
}

/**
 * Toggle buttons over `items`, kept in the address under `key`. `choices` are [name, content] and `namesOf(item)`
 * says which apply to an item. With none pressed, `show` gets every item.
 */
function filtered({ key, noun, items, choices, namesOf, show, initially = [] }) {
  const counts = new Map();
  for (const name of items.flatMap((item) => distinct(namesOf(item)))) counts.set(name, (counts.get(name) ?? 0) + 1);
  const chosen = new Set((currentAddress().get(key)?.split(",") ?? initially).filter((name) => counts.has(name)));
  const count = el("span.count", { role: "status" });

  function update() {
    const shown = items.filter((item) => chosen.size === 0 || namesOf(item).some((name) => chosen.has(name)));
    show(shown);
    count.textContent = `${number(shown.length)} of ${counted(items.length, noun)}`;
  }
  function chip([name, content]) {
    const click = () => {
      if (!chosen.delete(name)) chosen.add(name);
      button.setAttribute("aria-pressed", chosen.has(name));
      rememberInAddress(key, [...chosen].join(",") || (initially.length > 0 && "all"));
      update();
    };
    const button = el("button", { type: "button", "aria-pressed": chosen.has(name), "data-name": name, click },
      content, el("b", number(counts.get(name))));
    return button;
  }
  update();
  return el("div.filters",
    el("div.chips", { role: "group", "aria-label": `Show only these ${noun}s` },
      choices.filter(([name]) => counts.has(name)).map(chip)), count);
}

const badgeChoices = (states) => states.map((state) => [state, badge(state)]);

const caseLinks = (run, cases) => el("ul.links", worstFirst(cases).map((result) =>
  el(`li.${toneOf(result.status)}`, { title: result.status }, glyph(result.status), caseLink(run, result.name))));
