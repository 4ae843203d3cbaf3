// Sending a form once, and landing where the GM left off.
import { dropAllBeside, keyOf, unsavedBeside } from "./drafts.js";
import { all, now, remember, sent, warn, wasRefused } from "./page.js";

const SENDING_MS = 4000;
const SLOW_DOUBLE_CLICK_MS = 2000;
const STILL_PIXELS = 3;
let click = null;

// The next page may put another row's button under a pointer that has not moved.
document.addEventListener(
  "click",
  (event) => {
    const form = event.target.closest("button:not([type=button])")?.form;
    click = event.detail ? { x: event.clientX, y: event.clientY, at: Date.now() } : null;
    if (!form || !click || !sent?.click || wasRefused) return;
    const hasMoved = Math.hypot(click.x - sent.click.x, click.y - sent.click.y) > STILL_PIXELS;
    if (hasMoved || click.at - sent.click.at > SLOW_DOUBLE_CLICK_MS || form.action !== sent.action) return;
    event.preventDefault();
    sent.click = null;
    warn(form, "That looked like a double click, so it was ignored. Click again if you meant it.");
  },
  true,
);

function mayLeaveTheRest(form) {
  const unsaved = form.matches(".last") && unsavedBeside(form);
  if (!unsaved) return true;
  const where = unsaved.field ? "It is marked." : "Show secrets to see it.";
  const warning = warn(unsaved.field?.form ?? form, `Something that you typed is not saved yet. ${where} `);
  const anyway = Object.assign(document.createElement("button"), { type: "button", textContent: "Drop it, and go on" });
  anyway.addEventListener("click", () => {
    dropAllBeside(form);
    form.requestSubmit();
  });
  warning.append(anyway);
  (unsaved.field ?? anyway).focus();
  warning.scrollIntoView({ block: "nearest" });
  return false;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (now.isSending || !(event.submitter?.name === "only_save" || mayLeaveTheRest(form))) return event.preventDefault();
  now.isSending = true;
  setTimeout(() => (now.isSending = false), SENDING_MS);
  const scroll = form.matches(".stay") ? form.getBoundingClientRect().top : null;
  remember("sent", { form: keyOf(form), id: form.id, action: form.action, click, scroll });
});

// Enter in a ruling's list or tick box must not press the first button, which is another ruling.
for (const form of all(".doubt form")) {
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.target.matches("button")) event.preventDefault();
  });
}

for (const link of all("a.main[href^='#']")) {
  link.addEventListener("click", () =>
    setTimeout(() => document.querySelector(`${link.hash} :is(textarea:not([hidden]), select, button:enabled)`)?.focus()),
  );
}

for (const zone of all("input:is([name=timezone], [name=zone])")) {
  if (!zone.value && !wasRefused) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}

function land() {
  const same = sent?.scroll == null ? null : document.getElementById(sent.id);
  const unsent = document.querySelector(".letter [data-copy]");
  const first = document.getElementById("publish-first") ?? unsent;
  const nextStep = sent && !sent.click ? document.querySelector(".lead .main") : null;
  if (wasRefused) return document.querySelector(".error").focus();
  if (!same || document.getElementById("busy")) return (first ?? document.querySelector(".told") ?? nextStep)?.focus();
  same.closest("details")?.setAttribute("open", "");
  window.scrollBy(0, same.getBoundingClientRect().top - sent.scroll);
  (unsent ?? same.querySelector("select, button"))?.focus({ preventScroll: Boolean(sent.click) });
}
land();
