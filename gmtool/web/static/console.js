// Each module sets up its own part of the page. The drafts come first, as the rest ask whether anything is typed.
import "./drafts.js";
import "./secrets.js";
import "./copying.js";
import "./pasting.js";
import "./forms.js";
import "./changes.js";
