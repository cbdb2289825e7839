// Buttons that copy text, and commands that have one.

function copyButton(label, textOf) {
  const button = el("button.copy", { type: "button", "aria-live": "polite", click: copy }, label);
  // navigator.clipboard is absent on the plain HTTP of many CI servers; this works there too.
  function copy() {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", textOf());
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    document.removeEventListener("copy", fill);
    setTimeout(() => (button.textContent = label), 1500);
  }
  return button;
}

function rerunCommand(text) {
  return text && el("div.command", el("span.label", "Rerun"), el("code", text), copyButton("Copy", () => text));
}
