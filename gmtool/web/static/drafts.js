// What is typed into a form is kept in this tab until that form is sent, or the phase ends.
import { all, header, now, recall, remember, sent, showsSecrets, wasRefused } from "./page.js";

const TYPED = "input:is(:not([type]), [type=checkbox], [type=radio]), select, textarea:not([readonly], [hidden])";
const place = header.dataset.phase ?? location.pathname;
const drafts = recall("drafts") ?? {};

export const keyOf = (form) => `${place} ${form.id}`;
const isKept = (form) => form?.id && form.method === "post";
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function asServed(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (field.type === "radio") return all("[type=radio]", field.form).find((each) => each.defaultChecked)?.value;
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  return field.defaultValue;
}

function reveal(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// The first draft in another form of this phase, whether or not that is on the page.
export function unsavedBeside(form) {
  const [key, fields] = Object.entries(drafts).find(([key, fields]) => {
    return key.startsWith(`${place} `) && key !== keyOf(form) && Object.keys(fields).length && !key.endsWith(" form-weigh");
  }) ?? [];
  if (!key) return null;
  const field = document.getElementById(key.slice(place.length + 1))?.elements[Object.keys(fields)[0]];
  if (field) reveal(field);
  return { field };
}

export function dropAllBeside(form) {
  for (const key of Object.keys(drafts)) if (key.startsWith(`${place} `) && key !== keyOf(form)) delete drafts[key];
  remember("drafts", drafts);
}

if (sent && !wasRefused) delete drafts[sent.form];
remember("drafts", drafts);

for (const form of all("form").filter(isKept)) {
  for (const field of all(TYPED, form)) {
    const draft = drafts[keyOf(form)]?.[field.name];
    if (!draft || (draft.isSecret && !showsSecrets)) continue;
    if (field.type === "radio") field.checked = field.value === draft.value;
    else field[field.type === "checkbox" ? "checked" : "value"] = draft.value;
    field.classList.add("unsaved");
    reveal(field);
  }
}

document.addEventListener("input", ({ target: field }) => {
  now.isTyping = true;
  if (!isKept(field.form) || !field.matches(TYPED)) return;
  const fields = (drafts[keyOf(field.form)] ??= {});
  const isChanged = valueOf(field) !== asServed(field) || wasRefused;
  if (isChanged) fields[field.name] = { value: valueOf(field), isSecret: field.form.matches(".private") };
  else delete fields[field.name];
  field.classList.toggle("unsaved", isChanged);
  remember("drafts", drafts);
});
