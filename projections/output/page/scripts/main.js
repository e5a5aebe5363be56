// The page is whole without its scripts. This shows the parts that need them, and starts it.
import { announce } from "./data.js";
import { all, one } from "./dom.js";
import { followLink } from "./link.js";

for (const each of all(".scripted")) each.hidden = false;
one("#plain")?.remove();
announce("start");
followLink();
