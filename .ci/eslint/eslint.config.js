import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const EDITOR = "projections/output/map_editor";
const scripts = readdirSync(EDITOR).filter((name) => name.endsWith(".js"));

// The map editor's scripts share one scope, so each may use what another declares.
function declaredBeside(own) {
  const sources = scripts.filter((name) => name !== own).map((name) => readFileSync(`${EDITOR}/${name}`, "utf8"));
  const found = sources.join("\n").matchAll(/^(?:async )?(const|let|function|class) (\w+)/gm);
  return Object.fromEntries([...found].map(([, kind, name]) => [name, kind === "let" ? "writable" : "readonly"]));
}

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Names stay text." })),
      ],
      "max-lines": ["error", 160],
    },
  },
  ...scripts.map((name) => ({
    files: [`${EDITOR}/${name}`],
    languageOptions: { sourceType: "script", globals: { MOST: "readonly", USUALLY_IMPASSABLE: "readonly", ...declaredBeside(name) } },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  })),
];
