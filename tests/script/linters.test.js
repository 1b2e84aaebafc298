// The linters must refuse what the oldest supported browsers lack.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { ESLint } from "eslint";
import stylelint from "stylelint";

const cwd = fileURLToPath(new URL("../..", import.meta.url));
const eslint = new ESLint({ cwd, overrideConfig: { rules: { "no-undef": "off", "no-unused-vars": "off" } } });

async function cssFindings(code) {
  const { results } = await stylelint.lint({ code, codeFilename: `${cwd}frontend/sample.css`, cwd });
  return results[0].warnings.map(({ rule }) => rule);
}

async function scriptFindings(code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: "frontend/sample.js" });
  return messages.map(({ ruleId }) => ruleId ?? "syntax");
}

// Each sample, and the condition that makes it safe.
const NEW_CSS = {
  "a { color: light-dark(red, blue) }": "(color: light-dark(red, red))",
  "a { --b: light-dark(red, blue) }": "(color: light-dark(red, red))",
  "a { --b: color-mix(in srgb, var(--c), red) }": "(color: color-mix(in srgb, red, red))",
  "a { fill: oklch(from var(--b) l c h) }": "(color: oklch(from red l c h))",
  "a:has(b) { color: red }": "selector(:has(a))",
  "@container (min-width: 1px) { a { color: red } }": "(container-type: inline-size)",
  "a { width: 1cqw }": "(width: 1cqw)",
  "a { text-wrap: balance }": "(text-wrap: balance)",
};

for (const [code, condition] of Object.entries(NEW_CSS)) {
  test(`${code} is allowed only inside @supports`, async () => {
    assert.match((await cssFindings(code)).join(), /^plugin\//);
    assert.deepEqual(await cssFindings(`@supports ${condition} { ${code} }`), []);
  });
}

for (const [code, rule] of [
  ["@media (width < 1px) { a { color: red } }", "plugin/browser-compat"],
  ["a { translate: 0 1px }", "plugin/browser-compat"],
  ["a { scale: 2 }", "property-disallowed-list"],
  ["a { height: 1svh }", "plugin/browser-compat"],
  ["a { & b { color: red } }", "plugin/use-baseline"],
  ["a { margin-left: 1px }", "property-disallowed-list"],
  ["a { text-align: right }", "declaration-property-value-disallowed-list"],
]) {
  test(`${code} is refused`, async () => assert.ok((await cssFindings(code)).includes(rule)));
}

for (const [code, rule] of [
  ["AbortSignal.timeout(1)", "no-restricted-properties"],
  ["form.requestSubmit()", "no-restricted-properties"],
  ["node.inert = true", "no-restricted-properties"],
  ["list.findLast(Boolean)", "no-restricted-properties"],
  ["list.toSorted()", "no-restricted-properties"],
  ["node.ariaLabel = 'a'", "no-restricted-syntax"],
  ["Object.assign(node, { ariaLabel: 'a' })", "no-restricted-syntax"],
  ["new OffscreenCanvas(1, 1)", "compat/compat"],
  ["Promise.withResolvers()", "es-x/no-promise-withresolvers"],
  ["class A { static { run() } }", "es-x/no-class-static-block"],
  ["/(?<=a)b/.test(text)", "es-x/no-regexp-lookbehind-assertions"],
  ["/a/v.test(text)", "syntax"],
]) {
  test(`${code} is refused`, async () => assert.ok((await scriptFindings(code)).includes(rule)));
}

test("a script may use what every supported browser has", async () => {
  const code = "class A { #b = list.at(-1); c = () => structuredClone(this.#b ?? node?.dataset) }";
  assert.deepEqual(await scriptFindings(code), []);
});
