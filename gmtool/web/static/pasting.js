// Pasting and dropping. The HTML goes to the server as text, and never enters this page.
import { all } from "./page.js";

function pasteForm(target) {
  const isAtHand = (form) => form.matches(".even-folded") || !form.closest("details");
  return target.closest?.("form.paste") ?? all("form.paste").find(isAtHand);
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

function takeASheet(form, data) {
  form.elements.sheet.files = data.files;
  form.requestSubmit();
}

// A second page must not run on from the last post of the first.
function startANewLine(box) {
  if (box.selectionStart === box.value.length && /\S$/.test(box.value)) box.value += "\n";
}

document.addEventListener("paste", (event) => {
  const form = pasteForm(event.target);
  const typing = event.target.matches?.("input:is(:not([type]), [type=password]), textarea");
  const rich = event.clipboardData.types.includes("text/html");
  if (form && !rich && event.target === form.elements.text) startANewLine(event.target);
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
    const [form, sheet] = [pasteForm(event.target), all("form.sheet")[0]];
    document.body.classList.toggle("dropping", Boolean(form ?? sheet) && kind === "dragover");
    if (form && kind === "drop") take(form, event.dataTransfer);
    else if (sheet && kind === "drop") takeASheet(sheet, event.dataTransfer);
  });
}
