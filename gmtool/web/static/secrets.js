// The browser's history never holds a page with secrets, so Back and Reload hide them.
import { header, showsSecrets } from "./page.js";

if (header.dataset.hidden) history.replaceState(null, "", header.dataset.hidden + location.hash);

// A browser may keep a whole page to go back to. It would hold secrets, or a post that has since been undone.
window.addEventListener("pagehide", () => showsSecrets && document.body.replaceChildren());
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
