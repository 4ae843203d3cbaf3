"use strict";

const CHECK_MS = 4000;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let touched = Boolean(document.querySelector(".error"));

// Copying a post.

function copy(text, html) {
  // The copy event sets both forms at once in every browser, with no permission prompt.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    if (html) event.clipboardData.setData("text/html", html);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}

for (const button of all("[data-copy]")) {
  button.addEventListener("click", () => {
    const paper = button.closest(".paper");
    const shown = paper.querySelector(".shown");
    const part = button.dataset.copy;
    const done = part === "rich" ? copy(shown.innerText, shown.innerHTML) : copy(all("textarea", paper)[part].value);
    // Only one thing is on the clipboard, so only one card may say so.
    for (const status of all(".paper [role=status]")) if (status.textContent === "Copied.") status.textContent = "";
    paper.querySelector("[role=status]").textContent = done ? "Copied." : "Copy it from the markup below.";
  });
}

// Pasting and dropping. The HTML goes to the server as text, and never enters this page.

function pasteForm(target) {
  return target.closest?.("form.paste") ?? all("form.paste").find((form) => !form.closest("details"));
}

function take(form, data) {
  const html = data.getData("text/html");
  const text = data.getData("text/plain");
  if (!html && !text && !data.files.length) return;
  form.elements.html.value = html;
  form.elements.text.value = text;
  if (!html) form.elements.files.files = data.files;
  if (!html && data.files.length) form.elements.text.value = "";
  form.requestSubmit();
}

document.addEventListener("paste", (event) => {
  const form = pasteForm(event.target);
  const typing = event.target.matches?.("input:not([type]), textarea");
  const rich = event.clipboardData.types.includes("text/html");
  if (!form || (typing && !(rich && event.target === form.elements.text))) return;
  event.preventDefault();
  take(form, event.clipboardData);
});

for (const form of all("form.paste")) {
  form.elements.text.addEventListener("input", () => (form.elements.html.value = ""));
  form.elements.files.addEventListener("change", () => (form.elements.html.value = form.elements.text.value = ""));
}

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const form = pasteForm(event.target);
    document.body.classList.toggle("dropping", Boolean(form) && kind === "dragover");
    if (form && kind === "drop") take(form, event.dataTransfer);
  });
}

// Forms.

let sending = false;
window.addEventListener("pageshow", () => (sending = false));
document.addEventListener("input", () => (touched = true));
document.addEventListener("submit", (event) => {
  if (sending) event.preventDefault();
  sending = true;
  setTimeout(() => (sending = false), CHECK_MS);
});

// Enter in a ruling's list or tick box must not press the first button, which is another ruling.
for (const form of all(".doubt form")) {
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.target.matches("button")) event.preventDefault();
  });
}

for (const link of all("a.main[href^='#']")) {
  link.addEventListener("click", () =>
    setTimeout(() => document.querySelector(`${link.hash} :is(textarea:not([hidden]), select, button)`)?.focus()),
  );
}

const zone = document.querySelector("input[name=timezone]");
if (zone && !touched) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

const unsent = document.querySelector(".letter [data-copy]");
(document.querySelector(".error") ?? unsent)?.focus();

// Changes made elsewhere.

const header = document.querySelector("[data-stamp]");

async function check() {
  if (document.hidden || sending) return;
  const response = await fetch(header.dataset.check).catch(() => null);
  if (!response?.ok || (await response.text()) === header.dataset.stamp || sending) return;
  const notice = document.getElementById("changed");
  if (touched) notice.hidden = false;
  else location.replace(notice.querySelector("a").href);
}

if (header) {
  setInterval(check, CHECK_MS);
  window.addEventListener("focus", check);
}
