// What the other modules share.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const header = document.querySelector("header");
export const showsSecrets = "secrets" in header.dataset;
export const wasRefused = Boolean(document.querySelector(".error"));
export const now = { isSending: false, isTyping: wasRefused };

export const recall = (key) => JSON.parse(sessionStorage.getItem(key));
export const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

// The form whose sending led to this page, if one did.
export const sent = recall("sent");
sessionStorage.removeItem("sent");

export function warn(form, words) {
  document.querySelector(".warning")?.remove();
  const warning = Object.assign(document.createElement("p"), { className: "error warning", textContent: words });
  warning.setAttribute("role", "alert");
  form.append(warning);
  return warning;
}
