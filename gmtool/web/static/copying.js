// Copying a post or a PM.
import { all } from "./page.js";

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

const statuses = new Map(all(".paper [role=status]").map((status) => [status, status.textContent]));

for (const button of all("[data-copy]")) {
  button.addEventListener("click", () => {
    const paper = button.closest(".paper");
    const shown = paper.querySelector(".shown");
    const part = button.dataset.copy;
    const done = part === "rich" ? copy(shown.innerText, shown.innerHTML) : copy(all("textarea", paper)[part].value);
    // Only one thing is on the clipboard, so only one card may say so.
    for (const [status, words] of statuses) status.textContent = words;
    paper.querySelector("[role=status]").textContent = done ? "Copied." : "Copy it from the markup below.";
    // In the outbox, the next step is now to say that it was sent.
    const mark = button.matches(".main") ? paper.querySelector("button.mark") : null;
    if (mark && done) for (const each of [button, mark]) each.classList.toggle("main");
  });
}
