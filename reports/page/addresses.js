// Each view has an address after "#". Back returns to the very elements that were on screen.

function addressOf(parts) {
  const encoded = (value) => encodeURIComponent(value).replaceAll("%2F", "/").replaceAll("%2C", ",");
  return `#${Object.entries(parts).map(([key, value]) => (value === "" ? key : `${key}=${encoded(value)}`)).join("&")}`;
}

const currentAddress = () => new URLSearchParams(location.hash.slice(1));
const link = (parts, ...content) => el("a", { href: addressOf(parts) }, content);
const inRun = (run, parts) => (isComparison ? { ...parts, run: run.position } : parts);
const caseLink = (run, name, text = name) => link(inRun(run, { case: name }), text);
const findingLink = (run, finding, text = finding.title) => link(inRun(run, { finding: finding.name }), text);
const entryPointLink = (name) => link({ entry: name }, name);
const ruleLink = (id) => (runs.some((run) => run.rulesById.has(id)) ? link({ rule: id }, id) : id);

// Keeps a filter in the address, so that a reload or a copied link has it too.
function rememberInAddress(key, value) {
  const parts = Object.fromEntries(currentAddress());
  if (value) parts[key] = value;
  else delete parts[key];
  history.replaceState(history.state, "", Object.keys(parts).length > 0 ? addressOf(parts) : "#summary");
}

/**
 * Shows in `holder` the view that `viewAt(address, shown)` gives: {node, title}, and perhaps the `target` to scroll to.
 * Gives a function that goes to an address, or with `replace` changes the present one.
 */
function followAddresses(holder, viewAt) {
  const visits = new Map();
  let current;

  function show(rebuild) {
    if (current) Object.assign(current, { scroll: scrollY, focused: document.activeElement });
    const earlier = !rebuild && visits.get(history.state?.visit);
    current = earlier || viewAt(currentAddress(), current);
    if (!earlier) {
      const visit = rebuild ? history.state.visit : Math.random();
      history.replaceState({ visit }, "");
      visits.set(visit, current);
    }
    if (holder.firstChild !== current.node) holder.replaceChildren(current.node);
    document.title = `${current.title} · texcoord-cts`;
    if (!earlier && current.target) current.target.scrollIntoView();
    else scrollTo(0, earlier ? earlier.scroll : 0);
    if (holder.contains(current.focused)) current.focused.focus({ preventScroll: true });
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => show(false));
  // A link to the present address changes nothing, yet its target may be off the screen by now.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.hash === location.hash) current.target?.scrollIntoView();
  });
  show(false);
  return (parts, replace) => {
    if (replace) history.replaceState(history.state, "", addressOf(parts));
    else history.pushState(null, "", addressOf(parts));
    show(replace);
  };
}
