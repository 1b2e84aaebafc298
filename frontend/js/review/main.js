// The script of a review's page, which no other page loads.

import "./graph.js";
import "./waiting.js";
