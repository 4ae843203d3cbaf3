// The public page and a player's own.
import "./secrets.js";
import { all, header } from "./page.js";

const CHECK_MS = 30000;
const IN_FULL = { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

for (const time of all("time[datetime]")) {
  const moment = new Date(time.dateTime);
  if (!Number.isNaN(moment.getTime())) time.textContent = moment.toLocaleString(undefined, IN_FULL);
}

const read = () => fetch(location.href).then((answer) => (answer.ok ? answer.text() : null), () => null);

if ("refreshes" in header.dataset) {
  const shown = await read();
  const check = async () => {
    const latest = document.hidden ? null : await read();
    if (shown && latest && latest !== shown) location.reload();
  };
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
}
