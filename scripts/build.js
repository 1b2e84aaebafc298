// Builds the scripts and stylesheets of static/ from frontend/. With --check it writes nothing, and
// fails if they are out of date.

import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

import { build } from "esbuild";

const OUT = "static/board_arcade";
const GAMES = ["backgammon", "dominoes", "fivedice", "four", "ludo", "snakes"];

/** Each source that becomes a file, and that file's name. */
const ENTRIES = {
  "js/elements.js": "js/main",
  "js/fit.js": "js/fit",
  "js/review/main.js": "js/review",
  "js/embed.js": "embed",
  "js/frame/main.js": "js/frame/main",
  "js/frame/standings.js": "js/frame/standings",
  "js/frame/unavailable.js": "js/frame/unavailable",
  "js/standalone/main.js": "js/standalone/main",
  "js/standalone/worker.js": "js/standalone/worker",
  "js/standalone/remover.js": "js/standalone/remover",
  "js/admin/articles.js": "admin/articles",
  "js/admin/listing.js": "admin/listing",
  "js/admin/text-options.js": "admin/text-options",
  "js/admin/look.js": "admin/look",
  "css/admin-look.css": "admin/look",
  "css/arcade.css": "css/arcade",
  "css/guide.css": "css/guide",
  "css/review.css": "css/review",
  "css/admin.css": "admin/admin",
  ...Object.fromEntries(GAMES.map((game) => [`css/games/${game}.css`, `${game}/board`])),
};

const { browserslist } = JSON.parse(readFileSync("package.json"));

const { outputFiles } = await build({
  entryPoints: Object.entries(ENTRIES).map(([source, out]) => ({ in: `frontend/${source}`, out })),
  outdir: OUT,
  bundle: true,
  minify: true,
  // esbuild writes "ios_saf >= 15.4" as "ios15.4".
  target: browserslist.map((query) => query.replace(/(_saf)? >= /, "")),
  write: false,
});

const built = new Map(outputFiles.map(({ path, text }) => [relative(".", path), text]));
const present = new Map(
  readdirSync(OUT, { recursive: true })
    .filter((name) => /\.(js|css)$/.test(name))
    .map((name) => [join(OUT, name), readFileSync(join(OUT, name), "utf8")]),
);
const stale = [...new Set([...built.keys(), ...present.keys()])].filter(
  (path) => built.get(path) !== present.get(path),
);

if (!process.argv.includes("--check")) stale.forEach(update);
else if (stale.length) {
  console.error(`These are not what frontend/ builds. Run "npm run build".\n${stale.join("\n")}`);
  process.exitCode = 1;
}

function update(path) {
  if (!built.has(path)) return rmSync(path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, built.get(path));
}
