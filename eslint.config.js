import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "data/", "dist/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/benchmarks/**", "tests/script/**"], languageOptions: { globals: globals.node } },
];
