// What is round every view: the navigation, the search box, and the choice of the view for an address.

function itemView(kind, title, ...content) {
  return { title, node: el("article.item", el("span.label", kind), el("h1", title), content) };
}

// What one run says of an item. In a comparison each has its name.
function runBlock(run, standing, body) {
  return el("div.card.padded.run",
    (isComparison || standing) && el("div.standing", isComparison && el("h2", run.name), standing),
    body && el("div.inside", body));
}

function viewAt(address, shown) {
  if (address.has("search")) return searchView(address.get("search"));
  // The run that was asked for comes first, and else the latest.
  const order = sortedBy(runs, (run) => (`${run.position}` === address.get("run") ? -runs.length : -run.position));
  const views = { case: caseView, finding: findingView, rule: ruleView, entry: entryPointView };
  for (const [kind, view] of Object.entries(views)) {
    if (!address.has(kind)) continue;
    const name = address.get(kind);
    return view(name, order, address) || itemView("Not found", name,
      el("p", `This page has no ${kind === "entry" ? "entry point" : kind} of that name. `, link({ search: name }, "Search for it"), "."));
  }
  // Moving between the sections of the front keeps what is open there.
  const { node, title } = shown?.isFront ? shown : isComparison ? comparisonFront() : reportFront(runs[0]);
  const target = [...node.querySelectorAll("section")].find(({ id }) => address.has(id.replace(/-section$/, "")));
  return { node, title, target, isFront: true };
}

function themeButton() {
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  return el("button", { type: "button", id: "theme", click: () => (root.dataset.theme = isDark() ? "light" : "dark") }, "Light / dark");
}

function showPage() {
  const sections = { findings: "Findings", cases: "Cases", rules: "Rules" };
  if (!isComparison && runs[0].cases.some((result) => result.entryPoints.size > 0)) sections.matrix = "Entry points";
  sections.driver = isComparison ? "Drivers" : "Driver";
  const search = el("input", { type: "search", "aria-label": "Search", placeholder: "Search ( / )" });
  const main = el("main");
  document.body.append(
    el("header.top", el("nav", { "aria-label": "Sections" },
      el("a.brand", { href: "#summary" }, "texcoord-cts"),
      Object.entries(sections).map(([name, title]) => link({ [name]: "" }, title)), search, themeButton())),
    main,
    el("footer", "Made by texcoord-cts, a test suite for glMultiTexCoord. This is no Khronos certification."));

  const goTo = followAddresses(main, viewAt);
  const showQuery = () => (search.value = currentAddress().get("search") ?? "");
  showQuery();
  addEventListener("hashchange", showQuery);
  search.addEventListener("input", () => goTo({ search: search.value }, currentAddress().has("search")));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  expandForPrinting();
}
