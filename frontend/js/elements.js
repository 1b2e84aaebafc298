// The one script of the arcade's pages and of its tags in a host's. Each import defines an element.

import "./catalog.js";
import "./cup.js";
import "./main.js";
import "./replay.js";
import "./your-games.js";
