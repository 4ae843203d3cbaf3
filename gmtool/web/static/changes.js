// Changes made elsewhere, and work that the console has in hand.
import { all, header, now } from "./page.js";

const CHECK_MS = 4000;
const BUSY_CHECK_MS = 700;
const busy = document.getElementById("busy");

async function ask(address) {
  const response = await fetch(address).catch(() => null);
  return response?.ok ? response.text() : null;
}

// A link that was just followed must not be overtaken. A download also looks like leaving, so it wears off.
let leftAt = 0;
window.addEventListener("beforeunload", () => (leftAt = Date.now()));
const isLeaving = () => now.isSending || Date.now() - leftAt < CHECK_MS;

function showAfresh() {
  // An address that differs only in its fragment would not be loaded.
  history.replaceState(null, "", location.pathname + location.search);
  location.replace(header.dataset.here);
}

async function checkTheMatch() {
  if (document.hidden || now.isSending) return;
  const response = await fetch(header.dataset.check).catch(() => null);
  if (!response?.ok) return;
  const isTheSame = (await response.text()) === header.dataset.stamp && response.headers.get("X-Watch") === header.dataset.watch;
  if (isTheSame || isLeaving()) return;
  if (!now.isTyping) return showAfresh();
  document.getElementById("changed").hidden = false;
  // It may have been undone.
  for (const button of all("button[data-copy]")) button.disabled = true;
}

async function checkTheJob() {
  const doing = await ask(busy.dataset.job);
  if (doing === "" && !isLeaving()) return showAfresh();
  if (doing) busy.querySelector("[role=status]").textContent = doing;
  setTimeout(checkTheJob, BUSY_CHECK_MS);
}

if (busy) {
  checkTheJob();
} else if (header.dataset.stamp) {
  setInterval(checkTheMatch, CHECK_MS);
  window.addEventListener("focus", checkTheMatch);
}
